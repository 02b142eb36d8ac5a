10 IF N=0 THEN GOTO 50
20 PRINT "PASS ";N
30 IF N=3 THEN END
50 N=N+1
60 RUN

REM @dialect pittman
REM prints "PASS 1\n"
REM prints "PASS 2\n"
REM prints "PASS 3\n"
