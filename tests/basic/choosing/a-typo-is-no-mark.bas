10 A=1; B=2
20 PRINT A

REM prints ""
REM error 1:7 expected
