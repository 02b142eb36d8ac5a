10 INPUT A

REM @dialect 68000
REM answer "5"
REM prints "A: 5\n"
