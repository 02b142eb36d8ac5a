REM @dialect qbasic
DIM a(2), g(2, 2)
a(1) = 3: a(2) = 4: g(1, 2) = 5
FOR i = 1 TO 2: FOR j = 1 TO 2: Exchange a(i), a(j): NEXT j, i
Twice g(1, 1), g(i - 2, j - 1): Twice a(i - 2), (a(j - 2))
PRINT a(1); a(2); g(1, 1)
Twice a(i - 2), a(j - 2)
SUB Exchange (x, y): SWAP x, y: END SUB
SUB Twice (x, y): x = x + y: x = x + y: END SUB
REM prints " 9  4  10 \n"
REM error 7:17 both as Y and as X
