DATA owl
READ A

REM prints ""
REM error 2:6 string
