constructor=1: toString=2: valueOf$="x": PRINT constructor;toString;valueOf$

REM prints "12x\n"
