PRINT ABS(-2147483648)

REM prints ""
REM error 1:7 overflow
