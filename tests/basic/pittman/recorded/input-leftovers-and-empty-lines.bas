10 INPUT A,B
20 PRINT A;" ";B
30 INPUT C
40 PRINT C
50 INPUT D,E
60 PRINT D;" ";E
70 END

REM @dialect pittman
REM without prompts
REM answer "4,-5,6"
REM answer ""
REM answer "7 8"
REM answer ""
REM answer "9"
REM prints "4 -5\n"
REM prints "6\n"
REM prints "78 9\n"
