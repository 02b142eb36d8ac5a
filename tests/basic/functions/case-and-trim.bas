PRINT UCASE$("é1a");LCASE$("ÉB");"[";TRIM$("  a b ");"]"

REM prints "É1Aéb[a b]\n"
