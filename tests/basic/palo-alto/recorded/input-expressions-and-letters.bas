10 Y=1,N=2
20 INPUT "AGAIN"A;IF A=Y PRINT "YES";GOTO 20
30 IF A=N PRINT "NO"
40 INPUT B,C;PRINT B,C

REM @dialect palo-alto
REM without prompts
REM answer "Y"
REM answer "YES"
REM answer "NO"
REM answer "3*(4+1)"
REM answer "B*B-N"
REM prints "YES\n"
REM prints "YES\n"
REM prints "NO\n"
REM prints "    15   223\n"
