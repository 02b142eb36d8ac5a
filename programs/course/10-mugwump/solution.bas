X = RND(10)
Y = RND(10)
PRINT "A mugwump is hiding. Find it!"
PRINT "Columns and rows go from 0 to 9."
DO
  INPUT "Column, row"; C, R
  FAR = ABS(X - C) + ABS(Y - R)
  IF FAR > 0 THEN PRINT "It is "; FAR; " steps away"
LOOP UNTIL X = C AND Y = R
PRINT "You found it!"
