INPUT "Where";X,Y: PRINT X;Y

REM answer "3"
REM answer "4"
REM prints "Where? 3\n"
REM prints "? 4\n"
REM prints "34\n"
