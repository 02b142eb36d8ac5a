:: PRINT 1 :: PRINT 2 :

REM prints "1\n"
REM prints "2\n"
