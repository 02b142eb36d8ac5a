DIM A(2,2): PRINT A(0,3)

REM prints ""
REM error 1:19 A(0,3)
