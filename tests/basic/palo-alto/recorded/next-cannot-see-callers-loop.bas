10 FOR I=1 TO 3;GOSUB 30
20 STOP
30 PRINT I;NEXT I

REM @dialect palo-alto
REM prints "     1\n"
REM error 3:12 NEXT without FOR
