10 REM Heavy printing: two million lines of a multiplication table
20 FOR A=1 TO 2000
30 FOR B=1 TO 1000
40 PRINT A;" times ";B;" is ";A*B
50 NEXT B
60 NEXT A
70 END
