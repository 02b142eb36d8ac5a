PRINT "Halt! Who goes there?"
INPUT "Password"; WORD$
WORD$ = LCASE$(WORD$)
IF WORD$ = "pickle" THEN
  PRINT "Come in, friend."
ELSE
  PRINT "Go away!"
END IF
