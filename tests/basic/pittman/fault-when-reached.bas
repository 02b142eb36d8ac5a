10 PRINT "A"
20 FOR I=1 TO 2

REM @dialect pittman
REM prints "A\n"
REM error 2:4 not a statement
