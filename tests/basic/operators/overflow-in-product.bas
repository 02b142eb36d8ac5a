PRINT 65536*32768

REM prints ""
REM error 1:12 overflow
