PRINT "We found "; 12 * 85; " coins."
' Print each pirate's share below.

' Print what the parrot gets below.

