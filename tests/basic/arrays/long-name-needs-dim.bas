PRINT "never"
SCORES(1)=1

REM prints ""
REM error 2:1 DIM
