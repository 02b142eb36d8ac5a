PRINT 1
REMARKABLE

REM prints ""
REM error 2:1 not a statement
