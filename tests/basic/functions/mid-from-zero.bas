PRINT MID$("a",0)

REM prints ""
REM error 1:7 from 1
