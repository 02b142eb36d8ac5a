PRINT 7//2

REM prints ""
REM error 1:8 must start a statement
