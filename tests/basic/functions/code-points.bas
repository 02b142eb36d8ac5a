A$="a😀b"
PRINT LEN(A$);MID$(A$,2,1);RIGHT$(A$,2);INSTR(A$,"b");" ";ASC("😀");CHR$(128512)
PRINT "😀">CHR$(65533)

REM prints "3😀😀b3 128512😀\n"
REM prints "1\n"
