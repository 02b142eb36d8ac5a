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
      ' Add try combination here.

    CASE ELSE
      PRINT "Try: go south, try combination, quit."
  END SELECT
END SUB

SUB IN_YARD(ORDER$)
  SELECT CASE ORDER$
    CASE "go north"
      PLACE$ = "door"
      PRINT "You are at your front door."
      ' Add milk cow and distract cat here.

    CASE ELSE
      PRINT "Try: go north, milk cow, distract cat."
  END SELECT
END SUB
