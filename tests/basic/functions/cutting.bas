A$="basic"
PRINT LEFT$(A$,2);"|";RIGHT$(A$,2);"|";MID$(A$,2,3);"|";MID$(A$,4)
PRINT LEFT$(A$,9);"|";RIGHT$(A$,9);"|";MID$(A$,9);"|";RIGHT$(A$,0);"|";LEN(A$)

REM prints "ba|ic|asi|ic\n"
REM prints "basic|basic|||5\n"
