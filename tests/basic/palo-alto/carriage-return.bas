10 PRINT "A",_,"B"

REM @dialect palo-alto
REM prints "A\rB\n"
