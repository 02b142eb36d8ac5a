DIM A(2): A(1)=5: DIM A(2): PRINT A(1)
A(1)=5: DIM A(20): PRINT A(1);A(20)

REM prints "0\n"
REM prints "00\n"
