10 REMAINDER=(1+

REM prints ""
REM error 1:17 expected a value
