10 INPUT A: GOTO 10

REM answer "1"
REM prints "? 1\n"
REM prints "? "
REM error 1:4 end of input
