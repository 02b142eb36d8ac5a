REM @dialect qbasic
DIM SHARED v(2)
DIM p(2)
CONST one = 1
Relay v()
Pair p(), p()
Clobber v(one)
Clobber v(i)
Anywhere v(2)
Both p(1), p(one)
SUB Relay (w()): Forward w(): END SUB
SUB Forward (w()): Clobber w(1): END SUB
SUB Pair (a(), b()): Whole a(), b(1): END SUB
SUB Clobber (n): v(1) = 5: n = n + 1: END SUB
SUB Anywhere (n): v(n) = 5: PRINT n: END SUB
SUB Whole (w(), y): w(1) = 1: PRINT y: END SUB
SUB Both (x, y): x = 1: PRINT y: END SUB
REM prints ""
REM error 7:9 SUB CLOBBER would use V() both as N and as V()
REM error 8:9 SUB CLOBBER would use V() both as N and as V()
REM error 9:10 SUB ANYWHERE would use V() both as N and as V()
REM error 10:6 SUB BOTH would use P() both as X and as Y
REM error 12:28 SUB CLOBBER would use W() both as N and as V()
REM error 13:33 SUB WHOLE would use B() both as Y and as W
