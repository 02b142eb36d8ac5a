PRINT "a";: CLS: PRINT TAB(2);"b"

REM prints "a b\n"
