PRINT "HI

REM prints ""
REM error 1:7 never closed
