10 GOSUB 20
20 PRINT "IN";RETURN

REM @dialect palo-alto
REM prints "IN\n"
REM prints "IN\n"
REM error 2:15 RETURN without GOSUB
