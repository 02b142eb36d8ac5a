X = RND(10)
Y = RND(10)
PRINT "A hurkle is hiding. Find it!"
PRINT "Columns and rows go from 0 to 9."
INPUT "Column, row"; C, R
IF X < C THEN PRINT "Go west"

