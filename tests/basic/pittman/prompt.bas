10 INPUT A,B
20 PRINT A;B

REM @dialect pittman
REM answer "1"
REM answer "A+1"
REM prints "? 1\n"
REM prints "? A+1\n"
REM prints "12\n"
