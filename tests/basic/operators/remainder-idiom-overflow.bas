X=-2147483648: Y=-1: PRINT X MOD Y
PRINT X-X/Y*Y

REM prints "0\n"
REM error 2:10 overflow
