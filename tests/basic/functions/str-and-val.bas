PRINT STR$(-5)+STR$(5);" ";VAL(" -12 eggs");" ";VAL("eggs");" ";VAL("3.9")

REM prints "-55 -12 0 3\n"
