PRINT "ab";TAB(5);"c";TAB(2);"d"
PRINT "é😀";: PRINT TAB(3);"e"
PRINT "xyz"+CHR$(10)+"a";TAB(2);"f"

REM prints "ab   cd\n"
REM prints "é😀 e\n"
REM prints "xyz\n"
REM prints "a f\n"
