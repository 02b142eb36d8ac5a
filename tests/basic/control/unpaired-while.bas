WEND
WHILE 1

REM prints ""
REM error 1:1 no WHILE
REM error 2:1 no WEND
