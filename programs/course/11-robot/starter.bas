REM @world worlds/parcel.wld
MOVE

TURN_OFF
