FOR I=1 TO 2000
  DIM A(5-I/2000)
  A(5)=I
NEXT

REM prints ""
REM error 3:3 A(5) is not within A(0) to A(4)
