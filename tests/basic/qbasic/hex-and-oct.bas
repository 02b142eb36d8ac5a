REM @dialect qbasic
CONST WIDE = -2&
i% = -1: l& = -1: DIM v&(1): v&(1) = -1
PRINT HEX$(-1&); " "; OCT$(-1&); " "; HEX$(l&); " "; HEX$((v&(1))); " "; HEX$(WIDE); " "; HEX$(i% + 0&); " "; HEX$(CLNG(i%))
PRINT HEX$(-1); " "; OCT$(-1); " "; HEX$(i%); " "; HEX$(NOT 0); " "; HEX$(i% * 2); " "; HEX$(-40000); " "; HEX$(255&)
REM prints "FFFFFFFF 37777777777 FFFFFFFF FFFFFFFF FFFFFFFE FFFFFFFF FFFFFFFF\n"
REM prints "FFFF 177777 FFFF FFFF FFFE FFFF63C0 FF\n"
