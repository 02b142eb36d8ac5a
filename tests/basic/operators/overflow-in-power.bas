PRINT 2^31

REM prints ""
REM error 1:8 overflow
