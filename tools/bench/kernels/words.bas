10 REM Splitting a string into words, a character at a time, and comparing each.
20 DIM V$(11)
30 FOR I=0 TO 11: READ V$(I): NEXT I
40 DATA "the","robot","walks","to","a","wall","and","then","turns","left","towards","home"
50 X=1
60 FOR I=1 TO 1000: X=X*171 MOD 30269: S$=S$+V$(X MOD 12)+" ": NEXT I
70 FOR R=1 TO 8000
80 W$="": P$=""
90 FOR I=1 TO LEN(S$)
100 C$=MID$(S$,I,1)
110 IF C$<>" " THEN W$=W$+C$: GOTO 160
120 IF W$="the" THEN T=T+1
130 IF W$=P$ THEN D=D+1
140 IF LEN(W$)>4 THEN L=L+1
150 P$=W$: W$=""
160 NEXT I
170 NEXT R
180 PRINT T;" ";D;" ";L
