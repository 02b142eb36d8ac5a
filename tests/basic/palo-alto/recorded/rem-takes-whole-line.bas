10 REM ONE;PRINT "NO"
20 PRINT "A";REM TWO;PRINT "NO"
30 REMARKABLE "
40 PRINT "B"

REM @dialect palo-alto
REM prints "A\n"
REM prints "B\n"
