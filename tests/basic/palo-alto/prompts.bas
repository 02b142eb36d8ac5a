10 INPUT A,"AGE"B,"NOTE ",C
20 PRINT #1,A,B,C

REM @dialect palo-alto
REM answer "1"
REM answer "2"
REM answer "3"
REM prints "A:1\n"
REM prints "AGE:2\n"
REM prints "NOTE C:3\n"
REM prints "123\n"
