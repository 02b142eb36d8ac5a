10 REM @dialect qbasic
20 REM Counting prime factors by trial division, with every variable a SINGLE.
30 FOR K = 2 TO 300000
40 N = K: D = 2
50 IF D * D > N THEN GOTO 100
60 Q = INT(N / D)
70 IF Q * D = N THEN C = C + 1: N = Q: GOTO 50
80 D = D + 1
90 GOTO 50
100 C = C + 1
110 NEXT K
120 PRINT C
