@(0)=1: @(65535)=2: PRINT @(0);@(65535)
PRINT @(65536)

REM prints "12\n"
REM error 2:7 subscript
