PRINT RND(0)

REM prints ""
REM error 1:7 1 or more
