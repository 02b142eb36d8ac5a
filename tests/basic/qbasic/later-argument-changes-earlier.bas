REM @dialect qbasic
REM A variable or a cell is passed itself, so the procedure sees what a later argument has done to it.
DIM a(2)
x = 1: Show x, Twice(x)
x = 1: Show (x), Twice(x)
x = 1: Add x, 1 + Twice(x): PRINT x
a(1) = 5: i = 1: Show a(i), Twice(a(1)) + Twice(i)
Last a(1), a(1), Twice(i): PRINT a(1)
SUB Last (unused, p, q): p = q: END SUB
SUB Show (p, q): PRINT p; q: END SUB
SUB Add (p, q): p = p + q: END SUB
FUNCTION Twice (n): n = n * 2: Twice = n: END FUNCTION
REM prints " 2  2 \n 1  2 \n 5 \n 10  12 \n 4 \n"
