Score_2=7: print SCORE_2;score_2

REM prints "77\n"
