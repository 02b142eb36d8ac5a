REM @world worlds/14-trail-way-home.wld
' Only home has a second beeper.
DO
  FIND_TRAIL
  PICK_BEEPER
LOOP UNTIL NEXT_TO_A_BEEPER
UNPACK
TURN_OFF

SUB FIND_TRAIL
  TRY_AHEAD
  ' Try left, and then right.

END SUB

SUB UNPACK
  ' Empty the bag, and face north.

END SUB

' Step ahead, but come back if no beeper is there.
SUB TRY_AHEAD
  IF FRONT_IS_CLEAR THEN
    MOVE
    IF NOT NEXT_TO_A_BEEPER THEN
      TURN_AROUND
      MOVE
      TURN_AROUND
    END IF
  END IF
END SUB

SUB TURN_AROUND
  TURN_LEFT
  TURN_LEFT
END SUB
