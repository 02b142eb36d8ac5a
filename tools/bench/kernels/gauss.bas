10 REM @dialect qbasic
20 REM DOUBLE arrays: Gaussian elimination of 30 equations, with pivoting.
30 DEFDBL A-H, S-X: DEFINT I-N, P
40 N = 30: DIM A(30, 31), X(30)
50 FOR R = 1 TO 20000
60 FOR I = 1 TO N: FOR J = 1 TO N + 1
70 T = I + J + R: A(I, J) = 1 / T
80 NEXT J: A(I, N + 1 - I) = 2: A(I, N + 1) = I: NEXT I
90 FOR K = 1 TO N - 1
100 P = K
110 FOR I = K + 1 TO N
120 IF ABS(A(I, K)) > ABS(A(P, K)) THEN P = I
130 NEXT I
140 FOR J = K TO N + 1: SWAP A(K, J), A(P, J): NEXT J
150 FOR I = K + 1 TO N
160 F = A(I, K) / A(K, K)
170 FOR J = K TO N + 1: A(I, J) = A(I, J) - F * A(K, J): NEXT J
180 NEXT I
190 NEXT K
200 FOR I = N TO 1 STEP -1
210 T = A(I, N + 1)
220 FOR J = I + 1 TO N: T = T - A(I, J) * X(J): NEXT J
230 X(I) = T / A(I, I): S = S + X(I)
240 NEXT I
250 NEXT R
260 PRINT INT(S * 100 + .5)
