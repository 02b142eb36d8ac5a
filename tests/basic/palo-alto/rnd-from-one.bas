10 PRINT RND(1),SIZE>9999

REM @dialect palo-alto
REM prints "     1     1\n"
