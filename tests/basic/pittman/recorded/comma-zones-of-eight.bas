10 PRINT 5,-60,700
20 PRINT "SEVEN..",1
30 PRINT "EIGHT...",2
40 PRINT "","IN"
50 PRINT 1;2;-3;"X",4
60 END

REM @dialect pittman
REM prints "5       -60     700\n"
REM prints "SEVEN.. 1\n"
REM prints "EIGHT...        2\n"
REM prints "        IN\n"
REM prints "12-3X   4\n"
