5 PRINT 1
PRINT 2
5 PRINT 3

REM prints ""
REM error 3:1 already used at program.bas:1
