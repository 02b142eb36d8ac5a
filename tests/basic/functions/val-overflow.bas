PRINT VAL("9999999999")

REM prints ""
REM error 1:7 overflow
