10 FOR @(1)=1 TO 2;FOR @(2)=1 TO 2;PRINT #1,@(1),@(2);NEXT @(2);NEXT @(1)

REM @dialect palo-alto
REM prints "11\n"
REM prints "12\n"
REM prints "21\n"
REM prints "22\n"
