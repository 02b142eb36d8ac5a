PRINT 1 REM one
PRINT 2 ' two
// three
PRINT 4: // four

REM prints "1\n"
REM prints "2\n"
REM prints "4\n"
