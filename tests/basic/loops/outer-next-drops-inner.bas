FOR I=1 TO 2: FOR J=5 TO 9: PRINT I;J: NEXT I
NEXT J

REM prints "15\n"
REM prints "25\n"
REM error 2:1 NEXT without FOR
