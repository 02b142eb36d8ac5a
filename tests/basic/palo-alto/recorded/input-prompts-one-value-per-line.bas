10 INPUT A,B
20 INPUT "WIDTH"C,'HEIGHT'D
30 INPUT "NOTE ","ITEM"@(A);PRINT A,B,C,D,@(1)

REM @dialect palo-alto
REM without prompts
REM answer "1"
REM answer "-2"
REM answer " 30"
REM answer "4"
REM answer "55"
REM prints "     1    -2    30     4    55\n"
