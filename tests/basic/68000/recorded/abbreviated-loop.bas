10 F.I=1TO3:GOS.30:N.I:P.
20 S.
30 P.#2,I,:R.

REM @dialect 68000
REM prints " 1 2 3\n"
