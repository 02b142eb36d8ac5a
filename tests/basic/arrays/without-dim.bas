A(10)=1: B(10,10)=2: PRINT A(10);B(10,10)
A(11)=1

REM prints "12\n"
REM error 2:1 subscript out of range
