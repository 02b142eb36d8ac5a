10 PRINT "A";GOTO 30
20 THIS IS NOT BASIC (((
30 IF 0 PRINT )(
40 IF 0 GOTO 999
32767 PRINT "B"

REM @dialect palo-alto
REM prints "A\n"
REM prints "B\n"
