10 PRINT 1,#3,2,3,#8,4
20 PRINT 5
30 PRINT #2,6,;PRINT 7
40 W=2;PRINT #W*2,8,-9
50 PRINT #1,12,-34,#0,5,#3,12345

REM @dialect palo-alto
REM prints "     1  2  3       4\n"
REM prints "     5\n"
REM prints " 6     7\n"
REM prints "   8  -9\n"
REM prints "12-34512345\n"
