10 I=6
20 PR "SHORT"
30 PR
40 PRI
50 PRI*7;"!"
60 PRINTI
70 END

REM @dialect pittman
REM prints "SHORT\n"
REM prints "\n"
REM prints "6\n"
REM prints "42!\n"
REM prints "6\n"
