INPUT A
INPUT "Age";B
INPUT "Age: ",C
PRINT A;B;C

REM answer "1"
REM answer "2"
REM answer "3"
REM prints "? 1\n"
REM prints "Age? 2\n"
REM prints "Age: 3\n"
REM prints "123\n"
