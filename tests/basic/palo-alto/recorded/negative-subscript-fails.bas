10 @(0)=1;PRINT @(0)
20 PRINT @(-1)

REM @dialect palo-alto
REM prints "     1\n"
REM error 2:10 subscript
