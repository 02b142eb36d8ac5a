10 GOSUB 30
20 PRINT "BACK"
30 PRINT "SUB"
40 RETURN
50 END

REM @dialect pittman
REM prints "SUB\n"
REM prints "BACK\n"
REM prints "SUB\n"
REM error 4:4 RETURN without GOSUB
