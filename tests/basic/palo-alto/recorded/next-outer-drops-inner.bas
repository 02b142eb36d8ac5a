10 FOR I=1 TO 2;FOR J=1 TO 9
20 PRINT I,J;NEXT I
30 PRINT I,J
40 NEXT J
50 PRINT "NOT REACHED"

REM @dialect palo-alto
REM prints "     1     1\n"
REM prints "     2     1\n"
REM prints "     3     1\n"
REM error 4:4 NEXT without FOR
