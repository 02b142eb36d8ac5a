REM @world worlds/13-sub-hurdles.wld
DO
  IF FRONT_IS_CLEAR THEN
    MOVE
  ELSE
    JUMP
  END IF
LOOP UNTIL AT_GOAL
TURN_OFF

SUB JUMP
  TURN_LEFT
  MOVE
  ' Reeborg is up. Now go over, and down.

END SUB

SUB TURN_RIGHT
  TURN_LEFT
  TURN_LEFT
  TURN_LEFT
END SUB
