PRINT 1,#4,2,"s",-3,#1,456
PRINT 7

REM prints "1   2s  -3456\n"
REM prints "7\n"
