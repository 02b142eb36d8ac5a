PRINT "*** KEEP OUT ***"
PRINT "This room belongs to Ada"
