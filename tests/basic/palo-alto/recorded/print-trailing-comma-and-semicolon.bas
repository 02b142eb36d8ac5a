10 PRINT "A",
20 PRINT "B",;PRINT "C"
30 PRINT "D";
40 PRINT "E";PRINT;PRINT "F ",
50 PRINT
60 PRINT "NO LINE END",

REM @dialect palo-alto
REM prints "ABC\n"
REM prints "D\n"
REM prints "E\n"
REM prints "\n"
REM prints "F \n"
REM prints "NO LINE END"
