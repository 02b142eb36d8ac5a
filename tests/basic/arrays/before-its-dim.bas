A(1)=1
DIM A(5)

REM prints ""
REM error 1:1 before its DIM
