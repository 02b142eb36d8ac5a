10 INPUT A,B
20 PRINT A,B
30 INPUT C,D;PRINT C,D

REM @dialect palo-alto
REM without prompts
REM answer "4"
REM answer ""
REM answer "*"
REM answer "1/0"
REM answer "99999"
REM answer "5"
REM answer "6,7"
REM answer "8"
REM prints "     4     5\n"
REM prints "     6     8\n"
REM warning 1:4 expected a value
REM warning 1:4 division by zero
REM warning 1:4 overflow
