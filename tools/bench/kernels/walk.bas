10 REM @dialect qbasic
20 REM Random walks from a generator of its own, with every variable a SINGLE.
30 DIM B(20)
40 S = 1
50 FOR W = 1 TO 60000
60 X = 0: Y = 0
70 FOR I = 1 TO 200
80 GOSUB 200
90 IF U < .25 THEN X = X + 1: GOTO 130
100 IF U < .5 THEN X = X - 1: GOTO 130
110 IF U < .75 THEN Y = Y + 1: GOTO 130
120 Y = Y - 1
130 NEXT I
140 D = INT(SQR(X * X + Y * Y) / 4)
150 IF D > 20 THEN D = 20
160 B(D) = B(D) + 1
170 NEXT W
180 PRINT B(0); B(1); B(2); B(3); B(4); B(5)
190 END
200 S = S * 171
210 S = S - INT(S / 30269) * 30269
220 U = S / 30269
230 RETURN
