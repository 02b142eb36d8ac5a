10 REM
20 REMARKABLE, ISN'T IT
30 REM: PRINT "NO"
40 R E M "open quote and lower case
50 REM=5
60 IF 1=1 THEN REM IN A BRANCH
70 GOTO 80
80 REM JUMP TARGET
90 PRINT "Mixed Case"
100 END

REM @dialect pittman
REM prints "Mixed Case\n"
