REM @dialect qbasic
DIM a$(10)
FOR n = 10 TO 9 STEP -1
Fill a$(1), a$(2), a$(3), a$(4), a$(5), a$(6), a$(7), a$(8), a$(9), a$(n)
NEXT n
SUB Fill (b$, c$, d$, e$, f$, g$, h$, i$, j$, k$)
IF b$ = "never" THEN j$ = ""
k$ = k$ + "x": PRINT b$; c$; d$; e$; f$; g$; h$; i$; j$; k$
END SUB
REM prints "x\nx\n"
REM error 4:62 both as J$ and as another parameter
