10 Y=11
20 N=22
30 O=33
40 INPUT A
50 PRINT A
60 INPUT A,B
70 PRINT A;" ";B
80 INPUT A
90 PRINT A
100 INPUT A
110 PRINT A
120 END

REM @dialect pittman
REM without prompts
REM answer "Y"
REM answer "(Y+1)*2,A+1"
REM answer "NO"
REM prints "11\n"
REM prints "24 25\n"
REM prints "22\n"
REM prints "33\n"
