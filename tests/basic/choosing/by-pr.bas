10 PR 1,2

REM prints "1       2\n"
