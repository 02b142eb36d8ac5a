A=-2147483648: PRINT -A

REM prints ""
REM error 1:22 overflow
