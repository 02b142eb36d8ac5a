INPUT A,B,C,D: PRINT A;B;C;D

REM answer " 1, 2 +3;-4"
REM prints "?  1, 2 +3;-4\n"
REM prints "123-4\n"
