REM @dialect qbasic
REM DOUBLE arrays and SQR: a star and seven planets that all attract each other.
DEFDBL A-H, M-Z
DEFLNG I-L
CONST LAST = 7
DIM X(LAST), Y(LAST), VX(LAST), VY(LAST), M(LAST)
DT = .001#
M(0) = 1
FOR I = 1 TO LAST
  X(I) = I: VY(I) = 1 / SQR(X(I)): M(I) = .00001#
NEXT I
FOR K = 1 TO 900000
  FOR I = 0 TO LAST - 1
    FOR J = I + 1 TO LAST
      DX = X(J) - X(I): DY = Y(J) - Y(I)
      R2 = DX * DX + DY * DY
      F = DT / (R2 * SQR(R2))
      VX(I) = VX(I) + DX * F * M(J): VY(I) = VY(I) + DY * F * M(J)
      VX(J) = VX(J) - DX * F * M(I): VY(J) = VY(J) - DY * F * M(I)
    NEXT J
  NEXT I
  FOR I = 0 TO LAST
    X(I) = X(I) + VX(I) * DT: Y(I) = Y(I) + VY(I) * DT
  NEXT I
NEXT K
FOR I = 0 TO LAST
  SUM = SUM + ABS(X(I)) + ABS(Y(I))
NEXT I
PRINT INT(SUM * 10000 + .5)
