10 PRINT USR(518)

REM @dialect pittman
REM prints ""
REM error 1:10 machine code
