1 0 L E T A = 2 5 0
2 0 G O T O 4 0
3 0 PRINT "SKIPPED"
4 0 G O S U B 7 0
5 0 I F A > = 2 5 0 T H E N P R I N T "A  B";A + 1 000
6 0 E N D
7 0 P R "SUB"
8 0 R E T U R N

REM @dialect pittman
REM prints "SUB\n"
REM prints "A  B1250\n"
