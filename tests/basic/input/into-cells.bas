INPUT I,A(I): PRINT A(3)

REM without prompts
REM answer "3,9"
REM prints "9\n"
