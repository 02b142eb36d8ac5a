IF 1 THEN FOR I=2 TO 1: PRINT "no": NEXT I: PRINT "yes"

REM prints "yes\n"
