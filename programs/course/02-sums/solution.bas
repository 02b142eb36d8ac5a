PRINT "We found "; 12 * 85; " coins."
PRINT "Each pirate gets "; 1020 \ 7
PRINT "The parrot gets "; 1020 MOD 7
