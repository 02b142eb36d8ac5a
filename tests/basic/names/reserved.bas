STEP=1

REM prints ""
REM error 1:1 reserved
