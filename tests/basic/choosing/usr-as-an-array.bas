10 DIM USR(2): PRINT USR(1),2

REM prints "02\n"
