30 PRINT "a"
GOTO 20
10 PRINT "no"
20 PRINT "b"

REM prints "a\n"
REM prints "b\n"
