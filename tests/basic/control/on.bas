10 FOR I=-1 TO 3: ON I GOSUB 40,50: PRINT I: NEXT
20 ON 2 GOTO 40,60
40 PRINT "a";: RETURN
50 PRINT "b";: RETURN
60 STOP: PRINT "no"

REM prints "-1\n"
REM prints "0\n"
REM prints "a1\n"
REM prints "b2\n"
REM prints "3\n"
