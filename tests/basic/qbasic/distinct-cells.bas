REM @dialect qbasic
DIM SHARED v(2), g(1, 1)
DIM p(2), q(2)
CONST two = 2
Clobber v(0): Clobber v(two): Corner g(0, 1)
Second v(): First p(): Pair p(), q()
PRINT v(0); v(1); v(2); g(0, 1); g(1, 0); p(1); q(1)
SUB Second (w()): Clobber w(2): END SUB
SUB First (w()): Clobber w(1): END SUB
SUB Pair (a(), b()): Whole a(), b(1): END SUB
SUB Clobber (n): v(1) = 5: n = n + 1: END SUB
SUB Corner (n): g(1, 0) = 7: n = 3: END SUB
SUB Whole (w(), y): w(1) = w(1) + 1: y = 9: END SUB
REM prints " 1  5  2  3  7  2  9 \n"
