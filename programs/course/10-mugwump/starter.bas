X = RND(10)
Y = RND(10)
PRINT "A mugwump is hiding. Find it!"
PRINT "Columns and rows go from 0 to 9."
DO
  INPUT "Column, row"; C, R
  IF X < C THEN PRINT "Go west"
  IF X > C THEN PRINT "Go east"
  IF Y < R THEN PRINT "Go north"
  IF Y > R THEN PRINT "Go south"
LOOP UNTIL X = C AND Y = R
PRINT "You found it!"
