X=-17: Y=5: PRINT X-X/Y*Y;" ";X-(X/Y)*Y+1;" ";X-X/5*4
Y=0: PRINT X-X/Y*Y

REM prints "-2 -1 -5\n"
REM error 2:15 division by zero
