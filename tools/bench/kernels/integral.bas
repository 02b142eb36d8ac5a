10 REM @dialect qbasic
20 REM SIN and EXP of DOUBLEs: the area under a damped wave, by the midpoint rule.
30 DEF FNF#(X#) = EXP(-X# / 4) * SIN(3 * X#)
40 N = 9000000
50 H# = 10# / N
60 FOR I = 1 TO N
70 S# = S# + FNF#((I - .5#) * H#)
80 NEXT I
90 PRINT INT(S# * H# * 100000 + .5)
