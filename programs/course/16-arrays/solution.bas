DATA "mercury", "venus", "earth", "mars"
DATA "jupiter", "saturn", "uranus", "neptune"
DIM PLANET$(8)
FOR N = 1 TO 8
  READ PLANET$(N)
NEXT N
INPUT "Which planet"; WANTED$
WANTED$ = LCASE$(WANTED$)
FOUND = 0
FOR N = 1 TO 8
  IF PLANET$(N) = WANTED$ THEN FOUND = N
NEXT N
IF FOUND = 0 THEN
  PRINT "That is not on my map."
ELSE
  PRINT "That is planet number "; FOUND
END IF
