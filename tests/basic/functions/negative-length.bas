PRINT LEFT$("a",-1)

REM prints ""
REM error 1:7 negative
