REM @dialect qbasic
DIM p(2), q(2)
Relay p(), q(): PRINT p(1); q(1)
Relay p(), p()
SUB Relay (a(), b()): Bump a(1), b(1): END SUB
SUB Bump (x, y): x = x + 1: y = y + 1: END SUB
REM prints " 1  1 \n"
REM error 5:34 one cell of B() both as Y and as X
