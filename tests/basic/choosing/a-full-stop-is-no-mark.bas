10 PRINT "THE SUM IS ",S.
REM prints ""
REM error 1:25 has no meaning
