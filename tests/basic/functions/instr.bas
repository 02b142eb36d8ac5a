PRINT INSTR("banana","nan");INSTR("banana","x");INSTR("a","")

REM prints "301\n"
