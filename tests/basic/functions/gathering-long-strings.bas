REM Hot code gathers characters in a buffer. Each length is at or beside one at which it makes its string in another way.
DATA 255,256,257,4095,4096,4097,9000
FOR R=1 TO 7: READ N
  FOR K=0 TO 3
    FIRST=97+(K=1)*127+(K=2)*975+(K=3)*65423
    FOR T=1 TO 3
      S$="": FOR I=1 TO N: S$=S$+CHR$(FIRST+I MOD 26): NEXT I
      FOR I=1 TO N: BAD=BAD+(ASC(MID$(S$,I,1))<>FIRST+I MOD 26): NEXT I
      SAME=SAME+(S$=LEFT$(S$+"x",N) AND LEN(S$)=N)
    NEXT T
  NEXT K
NEXT R
PRINT BAD;" ";SAME
REM prints "0 84\n"
