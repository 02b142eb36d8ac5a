SECRET = RND(20) + 1
PRINT "I have a number from 1 to 20."
INPUT "Your guess"; GUESS

