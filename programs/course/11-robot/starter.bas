REM @world worlds/11-robot-parcel.wld
MOVE

TURN_OFF
