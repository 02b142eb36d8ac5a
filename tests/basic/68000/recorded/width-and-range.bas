10 PRINT 1,-70000
20 PRINT #3,5,100000*100

REM @dialect 68000
REM prints "          1     -70000\n"
REM prints "  510000000\n"
