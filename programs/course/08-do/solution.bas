SECRET = RND(20) + 1
PRINT "I have a number from 1 to 20."
DO
  INPUT "Your guess"; GUESS
  IF GUESS < SECRET THEN PRINT "Higher"
  IF GUESS > SECRET THEN PRINT "Lower"
LOOP UNTIL GUESS = SECRET
PRINT "You got it!"
