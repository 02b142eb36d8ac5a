IF A=1
IF HP=0

REM prints ""
REM error 1:7 THEN
REM error 2:8 THEN
