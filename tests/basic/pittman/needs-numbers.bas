10 PRINT 1
PRINT 2

REM @dialect pittman
REM prints ""
REM error 2:1 needs a number
