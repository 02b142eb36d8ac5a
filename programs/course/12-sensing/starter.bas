REM @world worlds/12-sensing-lane.wld

TURN_OFF
