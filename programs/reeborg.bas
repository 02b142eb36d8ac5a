REM Reeborg goes home: a robot follows its trail of beepers.
REM
REM Reeborg picks up the trail as it goes. Home is the corner with two
REM beepers. There it puts down all that it carries, faces north and
REM turns itself off. It never looks behind it, where a decoy may lie.
REM
REM Reeborg and its words come from Andre Roberge's RUR-PLE. The program
REM keeps to a course's rules: no variables, no recursion, one TURN_OFF.
REM
REM @world worlds/path1.wld

    GOSUB 100 ' return home
    GOSUB 200 ' drop all beepers
    GOSUB 300 ' face north
    TURN_OFF

    REM Return home. Only there is a beeper left after one is picked up.
100 WHILE NOT NEXT_TO_A_BEEPER
      GOSUB 400
      PICK_BEEPER
    WEND
    RETURN

    REM Drop all beepers.
200 WHILE ANY_BEEPERS_IN_BEEPER_BAG: PUT_BEEPER: WEND
    RETURN

    REM Face north.
300 WHILE NOT FACING_NORTH: TURN_LEFT: WEND
    RETURN

    REM Step to the next corner of the trail: ahead, left or right.
    REM Before: on a corner with no beeper. After: on one with a beeper.
400 GOSUB 500
    IF NEXT_TO_A_BEEPER THEN RETURN
    TURN_LEFT
    GOSUB 500
    IF NEXT_TO_A_BEEPER THEN RETURN
    GOSUB 600
    MOVE
    RETURN

    REM Try the corner ahead, and stay there if it has a beeper.
    REM Otherwise end where it began, facing the same way.
500 IF NOT FRONT_IS_CLEAR THEN RETURN
    MOVE
    IF NEXT_TO_A_BEEPER THEN RETURN
    GOSUB 600
    MOVE
    GOSUB 600
    RETURN

    REM Turn around.
600 TURN_LEFT
    TURN_LEFT
    RETURN
