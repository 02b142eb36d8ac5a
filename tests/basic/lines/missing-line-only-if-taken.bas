10 IF 0 THEN GOTO 77
20 PRINT 1
30 GOTO 99

REM prints "1\n"
REM error 3:9 no line 99
