REM A slice is compared without being made where its first character differs, with the same answers and faults.
E$="": P$="ab": W$="😀b"
FOR R=1 TO 300
  S$="ab😀bab": IF R>150 THEN S$=SPACE$(300)+S$
  FOR I=LEN(S$)-5 TO LEN(S$)+1
    A=A+(MID$(S$,I,2)="ab"): B=B+(MID$(S$,I,9)<>P$): C=C+(MID$(S$,I,2)=W$)
    D=D+(MID$(S$,I,0)=E$): F=F+(MID$(S$,I,2)=E$): G=G+(MID$(S$,I-(I>1),LEN(S$))=S$)
  NEXT I
NEXT R
PRINT A;" ";B;" ";C;" ";D;" ";F;" ";G
FOR N=300 TO -1 STEP -1: IF MID$(S$,1,N)="z" THEN STOP
NEXT N
REM prints "600 1800 300 2100 300 300\n"
REM error 11:29 MID$ needs a length that is not negative, but got -1
