REM @dialect qbasic
REM A grid of DOUBLEs: heat spreads through a plate from its top edge.
DIM OLD(101, 101) AS DOUBLE, NEWER(101, 101) AS DOUBLE, SUM AS DOUBLE
DIM I AS INTEGER, J AS INTEGER, TICK AS LONG
FOR I = 0 TO 101
  FOR J = 0 TO 101
    IF I = 0 THEN OLD(I, J) = 100 ELSE OLD(I, J) = 20
  NEXT J
NEXT I
FOR TICK = 1 TO 15000
  FOR I = 1 TO 100
    FOR J = 1 TO 100
      NEWER(I, J) = OLD(I, J) + .2# * (OLD(I - 1, J) + OLD(I + 1, J) + OLD(I, J - 1) + OLD(I, J + 1) - 4 * OLD(I, J))
    NEXT J
  NEXT I
  FOR I = 1 TO 100
    FOR J = 1 TO 100
      OLD(I, J) = NEWER(I, J)
    NEXT J
  NEXT I
NEXT TICK
FOR I = 1 TO 100
  SUM = SUM + OLD(I, I)
NEXT I
PRINT INT(SUM * 1000 + .5)
