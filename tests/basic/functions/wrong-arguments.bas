PRINT LEN(1)
PRINT MID$("a")
PRINT SQRT(4)

REM prints ""
REM error 1:11 string
REM error 2:7 MID$(s$,start[,n])
REM error 3:7 did you mean SQR?
