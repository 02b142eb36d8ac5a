PRINT ASC("")

REM prints ""
REM error 1:7 empty
