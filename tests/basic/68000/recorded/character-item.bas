10 PRINT $65,$66,"c"

REM @dialect 68000
REM prints "ABc\n"
