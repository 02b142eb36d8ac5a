PRINT "a"+1
PRINT "a"-"b"
IF "a" THEN END

REM prints ""
REM error 1:10 string
REM error 2:10 string
REM error 3:4 string
