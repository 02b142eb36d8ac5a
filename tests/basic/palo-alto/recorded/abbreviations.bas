10 L.A=2;P.A;PR.A+1;PRI.A.(-4)
20 F.I=1T.5S.2;GOS.70;N.I;P.
30 I.A=2 G.50
40 P."SKIPPED"
50 IN.B;P.B;GOS.80;S.
60 P."NOT REACHED"
70 P.#2,I,;R.
80 P."RE IS RETURN";RE.

REM @dialect palo-alto
REM without prompts
REM answer "6"
REM prints "     2\n"
REM prints "     3\n"
REM prints "     4\n"
REM prints " 1 3 5\n"
REM prints "     6\n"
REM prints "RE IS RETURN\n"
