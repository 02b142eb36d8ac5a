10 PRINT 1,22,-333
20 PRINT 32767,-32767
30 PRINT "N=",5,"!"
40 PRINT
50 PRINT 0

REM @dialect palo-alto
REM prints "     1    22  -333\n"
REM prints " 32767-32767\n"
REM prints "N=     5!\n"
REM prints "\n"
REM prints "     0\n"
