10 INPUT A
20 PRINT A
30 INPUT B
40 PRINT B
50 END

REM @dialect pittman
REM without prompts
REM answer "3"
REM answer "?"
REM answer "4"
REM prints "3\n"
REM error 3:4 not a number
