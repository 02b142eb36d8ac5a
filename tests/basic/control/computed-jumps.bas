10 FOR K=1 TO 2: GO SUB 100*K: NEXT: GO TO 150+150
100 PRINT "a": RETURN
200 PRINT "b": RETURN
300 PRINT "c"

REM prints "a\n"
REM prints "b\n"
REM prints "c\n"
