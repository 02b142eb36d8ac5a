REM @dialect qbasic
DIM SHARED total, v(2)
total = 1: v(1) = 7
Show total: AddOne total: Bump (total): Ignore total: Hide total
Exchange v(1), v(2): Fill v(): Show total
PRINT v(0); v(1); v(2); Sum(total, total)
SUB Show (n): PRINT n; total: END SUB
SUB AddOne (n): n = n + 1: END SUB
SUB Bump (n): n = n + 1: total = total + n: END SUB
SUB Ignore (n): total = total + 1: END SUB
SUB Hide (total): total = total * 2: END SUB
SUB Exchange (x, y): SWAP x, y: END SUB
SUB Fill (w()): w(0) = 3: v(1) = v(0) + 1: END SUB
FUNCTION Sum (x, y): Sum = x + y: END FUNCTION
REM prints " 1  1 \n 12  12 \n 3  4  7  24 \n"
