REM @dialect qbasic
FOR R = 1 TO 3: S R: NEXT
SUB S (R)
  DIM A(3), B%(3), C(3)
  PRINT A(1) + B%(1) + C(1);
  A(1) = R + .5: B%(1) = R: C(1) = 7
  PRINT A(1); B%(1); C(1)
END SUB
REM prints " 0  1.5  1  7 \n 0  2.5  2  7 \n 0  3.5  3  7 \n"
