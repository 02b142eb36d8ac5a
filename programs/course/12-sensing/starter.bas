REM @world worlds/lane.wld

TURN_OFF
