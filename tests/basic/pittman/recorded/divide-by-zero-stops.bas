10 Z=0
20 PRINT "BEFORE"
30 A=5/Z
40 PRINT "AFTER"
50 END

REM @dialect pittman
REM prints "BEFORE\n"
REM error 3:7 division by zero
