PRINT "*** KEEP OUT ***"
