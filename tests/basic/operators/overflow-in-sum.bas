A=2147483647
A=A+1

REM prints ""
REM error 2:4 overflow
