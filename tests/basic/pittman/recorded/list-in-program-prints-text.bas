10 PRINT "HELP"
20 LIST 100,110
30 LIST 120
40 PRINT "BACK"
50 END
100 MOVE WITH  N OR S
110    lower case is kept
120 LAST "LINE

REM @dialect pittman
REM prints "HELP\n"
REM prints "100 MOVE WITH  N OR S\n"
REM prints "110 lower case is kept\n"
REM prints "\n"
REM prints "120 LAST \"LINE\n"
REM prints "\n"
REM prints "BACK\n"
