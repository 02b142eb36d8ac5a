A=1.5

REM prints ""
REM error 1:4 whole numbers
