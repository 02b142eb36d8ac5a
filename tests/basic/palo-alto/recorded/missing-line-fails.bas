10 PRINT "A"
20 GOTO 35
30 PRINT "B"
40 PRINT "C"

REM @dialect palo-alto
REM prints "A\n"
REM error 2:9 no line 35
