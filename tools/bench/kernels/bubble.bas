10 REM @dialect qbasic
20 REM A bubble sort of 200 marks, with every variable a SINGLE.
30 N = 200: DIM A(200)
40 S = 1
50 FOR R = 1 TO 1500
60 FOR I = 1 TO N
70 S = S * 171: S = S - INT(S / 30269) * 30269
80 A(I) = S
90 NEXT I
100 C = 0
110 FOR I = 1 TO N - 1
120 FOR J = 1 TO N - I
130 IF A(J) > A(J + 1) THEN T = A(J): A(J) = A(J + 1): A(J + 1) = T: C = C + 1
140 NEXT J
150 NEXT I
160 H = H + C + A(50)
170 IF H >= 100000 THEN H = H - 100000
180 NEXT R
190 PRINT H
