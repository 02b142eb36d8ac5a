10 PRINT 'SAY "HI"'," IT'S OK"
20 PRINT "A;B,C:D";PRINT 'lower case'
30 PRINT "NEVER CLOSED;PRINT 1  
40 PRINT 'NOR "THIS"
50 PRINT "DONE"

REM @dialect palo-alto
REM prints "SAY \"HI\" IT'S OK\n"
REM prints "A;B,C:D\n"
REM prints "lower case\n"
REM prints "NEVER CLOSED;PRINT 1  \n"
REM prints "NOR \"THIS\"\n"
REM prints "DONE\n"
