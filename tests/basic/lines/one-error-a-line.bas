PRINT "never"
PRINT (1+ : LET =
A$=1
PRINT 2

REM prints ""
REM error 2:11 expected a value
REM error 3:4 string
