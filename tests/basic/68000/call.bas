10 CALL 4096

REM @dialect 68000
REM prints ""
REM error 1:4 machine code
