PRINT "Halt! Who goes there?"
INPUT "Password"; WORD$
' This line lets PICKLE and Pickle count too.
WORD$ = LCASE$(WORD$)

