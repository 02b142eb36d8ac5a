REM Reeborg goes home. Put your name here.
REM
REM @world worlds/open.wld

FOLLOW_TRAIL
TURN_OFF

' Go to the end of the trail. So far, this takes only the first step.
SUB FOLLOW_TRAIL
  MOVE
  PICK_BEEPER
END SUB
