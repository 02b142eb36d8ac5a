FOR I=1 TO 4
  IF I MOD 2 THEN PRINT "odd": NEXT I
  PRINT I
NEXT I

REM prints "odd\n"
REM prints "2\n"
REM prints "odd\n"
REM prints "4\n"
