DIM SHARED PLACE$, HAS_MILK, DONE
PLACE$ = "door"
PRINT "You are locked out, and forgot the code."
PRINT "Your parrot knows it, but flew south."
DO
  INPUT "What now"; ORDER$
  ORDER$ = LCASE$(ORDER$)
  IF ORDER$ = "quit" THEN
    DONE = TRUE
  ELSEIF PLACE$ = "door" THEN
    AT_DOOR ORDER$
  ELSE
    IN_YARD ORDER$
  END IF
LOOP UNTIL DONE

SUB AT_DOOR(ORDER$)
  SELECT CASE ORDER$
    CASE "go south"
      PLACE$ = "yard"
      PRINT "You are in the yard, with your cow."
      PRINT "A thirsty cat has the parrot cornered."
    CASE "try combination"
      INPUT "The code"; CODE
      IF CODE = 583714 THEN
        PRINT "Click! You win"
        DONE = TRUE
      ELSE
        PRINT "The lock stays shut."
      END IF
    CASE ELSE
      PRINT "Try: go south, try combination, quit."
  END SELECT
END SUB

SUB IN_YARD(ORDER$)
  SELECT CASE ORDER$
    CASE "go north"
      PLACE$ = "door"
      PRINT "You are at your front door."
    CASE "milk cow"
      HAS_MILK = TRUE
      PRINT "You have milk, in your hat."
    CASE "distract cat"
      IF HAS_MILK THEN
        PRINT "The cat drinks. The parrot says 583714."
      ELSE
        PRINT "The cat ignores you."
      END IF
    CASE ELSE
      PRINT "Try: go north, milk cow, distract cat."
  END SELECT
END SUB
