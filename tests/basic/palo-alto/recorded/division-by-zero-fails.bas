10 PRINT "A";PRINT 1/Z;PRINT "B"

REM @dialect palo-alto
REM prints "A\n"
REM error 1:21 division by zero
