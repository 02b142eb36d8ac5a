10 REM Strings: build a phrase, reverse it, and search and sum the result
20 LET S=0
30 FOR N=1 TO 300000
40 LET A$="item "+STR$(N)+" of the list"
50 LET B$=""
60 FOR I=LEN(A$) TO 1 STEP -1
70 LET B$=B$+MID$(A$,I,1)
80 NEXT I
90 LET S=S+INSTR(B$,"7")+ASC(MID$(B$,13,1))
100 IF LEFT$(B$,4)="tsil" THEN LET S=S+LEN(RIGHT$(B$,7))
110 IF S>=10007 THEN LET S=S-10007
120 NEXT N
130 PRINT S
140 END
