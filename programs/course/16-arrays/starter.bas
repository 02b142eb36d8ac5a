DATA "mercury", "venus", "earth", "mars"
DATA "jupiter", "saturn", "uranus", "neptune"
' Make an array, and read the planets into it.

INPUT "Which planet"; WANTED$
WANTED$ = LCASE$(WANTED$)
FOUND = 0
' Look in each box for WANTED$.

IF FOUND = 0 THEN
  PRINT "That is not on my map."
ELSE
  PRINT "That is planet number "; FOUND
END IF
