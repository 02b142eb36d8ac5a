FOR N=1 TO 2
  DIM A(N*500)
  FOR I=1 TO N*500: A(I)=I: NEXT
  PRINT A(N*500)
NEXT

REM prints "500\n"
REM prints "1000\n"
