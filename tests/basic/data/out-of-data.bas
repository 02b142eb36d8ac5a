DATA 1
READ A,B

REM prints ""
REM error 2:8 out of DATA
