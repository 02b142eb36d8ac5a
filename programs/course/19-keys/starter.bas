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
  ' Add the other three keys.

LOOP UNTIL PRESSED$ = "q"
LOCATE 12, 1
' Say how long it took.

