A$="abc": LEN=LEN(A$): PRINT LEN
DIM ABS(3): ABS(1)=9: PRINT ABS(1)

REM prints "3\n"
REM prints "9\n"
