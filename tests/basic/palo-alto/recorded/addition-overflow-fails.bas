10 A=32766
20 A=A+1;PRINT A
30 A=A+1;PRINT A

REM @dialect palo-alto
REM prints " 32767\n"
REM error 3:7 overflow
