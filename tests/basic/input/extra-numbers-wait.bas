INPUT A: INPUT "unasked";B: PRINT A;B

REM answer "1 2"
REM prints "? 1 2\n"
REM prints "12\n"
