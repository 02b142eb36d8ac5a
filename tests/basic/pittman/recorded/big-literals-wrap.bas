10 PRINT 32768
20 PRINT 65535
30 PRINT 65541
40 PRINT 123456
60 END

REM @dialect pittman
REM prints "-32768\n"
REM prints "-1\n"
REM prints "5\n"
REM prints "-7616\n"
