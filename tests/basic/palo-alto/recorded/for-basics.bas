10 FOR I=5 TO 1;PRINT "ONCE",I;NEXT I;PRINT I
20 FOR I=6 TO 1 STEP -2;PRINT I,;NEXT I;PRINT I
30 N=3;FOR I=1 TO N;N=9;PRINT I,;NEXT I;PRINT I
40 I=7;FOR I=1 TO I+1;PRINT I,;NEXT I;PRINT
50 FOR I=1 TO 9;I=I+3;PRINT I,;NEXT I;PRINT I
60 FOR I=1 TO 3 STEP 0;C=C+1;IF C=3 I=4
70 NEXT I;PRINT C,I

REM @dialect palo-alto
REM prints "ONCE     5\n"
REM prints "     6\n"
REM prints "     6     4     2     0\n"
REM prints "     1     2     3     4\n"
REM prints "     1     2\n"
REM prints "     4     8    12    13\n"
REM prints "     3     4\n"
