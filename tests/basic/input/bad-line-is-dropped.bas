INPUT "Two";A,B: PRINT A;B

REM answer "1,x"
REM answer ""
REM answer "1.5 2"
REM answer "1 2147483648"
REM answer "3,4"
REM prints "Two? 1,x\n"
REM prints "Two? \n"
REM prints "Two? 1.5 2\n"
REM prints "Two? 1 2147483648\n"
REM prints "Two? 3,4\n"
REM prints "34\n"
REM warning 1:1 "x"
REM warning 1:1 "1.5"
REM warning 1:1 overflow
