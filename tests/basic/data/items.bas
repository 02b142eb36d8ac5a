DATA -5, "a, b" , two words ,007: PRINT "ran"
READ N,A$,B$,C$: PRINT N;"|";A$;"|";B$;"|";C$

REM prints "ran\n"
REM prints "-5|a, b|two words|007\n"
