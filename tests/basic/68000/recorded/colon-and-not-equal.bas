10 a=2,b=3: if a<>b p."differ": p.#1,a*b
20 IF A=B PRINT "no": PRINT "no"

REM @dialect 68000
REM prints "differ\n"
REM prints "6\n"
