10 FOR A=0 TO 1: FOR B=0 TO 1
20 IF A THEN IF B THEN PRINT "ab" ELSE PRINT "a" ELSE PRINT "none"
30 NEXT B,A

REM prints "none\n"
REM prints "none\n"
REM prints "a\n"
REM prints "ab\n"
