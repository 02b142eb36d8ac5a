PRINT 0 AND 1/0

REM prints ""
REM error 1:14 division by zero
