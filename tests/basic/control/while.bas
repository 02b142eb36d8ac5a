WHILE I<2
  I=I+1: J=0
  WHILE J<I: J=J+1: PRINT I;J: WEND
WEND
WHILE 0: PRINT "no": WEND

REM prints "11\n"
REM prints "21\n"
REM prints "22\n"
