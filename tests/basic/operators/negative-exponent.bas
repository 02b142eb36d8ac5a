PRINT 2^-1

REM prints ""
REM error 1:8 negative exponent
