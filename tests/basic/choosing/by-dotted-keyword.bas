10 F.I=1TO2;P.I;N.I

REM prints "     1\n"
REM prints "     2\n"
