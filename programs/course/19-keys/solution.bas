ROW = 6
COLUMN = 10
CLS
PRINT "Steer to the * with W, A, S and D."
LOCATE 3, 14
PRINT "*"
DO
  LOCATE ROW, COLUMN
  PRINT "@"
  DO
    DELAY 20
    PRESSED$ = LCASE$(INKEY$)
  LOOP UNTIL PRESSED$ <> ""
  ' A space rubs out the old @.
  LOCATE ROW, COLUMN
  PRINT " "
  IF PRESSED$ = "d" AND COLUMN < 30 THEN
    COLUMN = COLUMN + 1
  END IF
  IF PRESSED$ = "a" AND COLUMN > 1 THEN
    COLUMN = COLUMN - 1
  END IF
  IF PRESSED$ = "w" AND ROW > 1 THEN
    ROW = ROW - 1
  END IF
  IF PRESSED$ = "s" AND ROW < 10 THEN
    ROW = ROW + 1
  END IF
LOOP UNTIL ROW = 3 AND COLUMN = 14
LOCATE 12, 1
PRINT "You got it in "; TIMER; " seconds!"
