PRINT "long";: INPUT A: PRINT TAB(2);A

REM answer "1"
REM prints "long? 1\n"
REM prints "  1\n"
