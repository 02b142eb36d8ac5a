30 PRINT "c"
10 PRINT "x"
20 PRINT "b"
10 PRINT "a"

REM prints "a\n"
REM prints "b\n"
REM prints "c\n"
