10 IF 1 THEN GOSUB 30: PRINT "b" ELSE PRINT "no"
20 END
30 PRINT "a": RETURN

REM prints "a\n"
REM prints "b\n"
