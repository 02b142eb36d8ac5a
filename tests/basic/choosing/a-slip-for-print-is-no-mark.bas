10 PRN
REM prints ""
REM error 1:4 not a statement
