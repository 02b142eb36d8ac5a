10 PRNT "HI"

REM prints ""
REM error 1:4 did you mean PRINT?
