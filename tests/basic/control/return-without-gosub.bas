PRINT 1
RETURN

REM prints "1\n"
REM error 2:1 RETURN without GOSUB
