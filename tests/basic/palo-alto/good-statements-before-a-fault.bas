10 PRINT "A";IF 0 PROSE HERE
20 PRINT "B";PROSE HERE

REM @dialect palo-alto
REM prints "A\n"
REM prints "B\n"
REM error 2:14 not a statement
