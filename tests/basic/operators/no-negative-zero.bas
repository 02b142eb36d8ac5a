A=0: PRINT -A;A*-1;STR$(-4 MOD 2)

REM prints "000\n"
