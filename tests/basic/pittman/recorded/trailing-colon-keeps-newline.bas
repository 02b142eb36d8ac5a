10 PRINT "ONE":
20 PRINT 2,3:
30 PRINT "FOUR"
40 END

REM @dialect pittman
REM prints "ONE\n"
REM prints "2       3\n"
REM prints "FOUR\n"
