PRINT “curly”;	"straight"

REM prints "curlystraight\n"
