10 FOR I=0 TO 5;@(I)=I*I;NEXT I
20 PRINT #3,@(0),@(5),@(@(2)),@ (1+2)
30 FOR @(1)=7 TO 9;PRINT #2,@(1),;NEXT @(1);PRINT

REM @dialect palo-alto
REM prints "  0 25 16  9\n"
REM prints " 7 8 9\n"
