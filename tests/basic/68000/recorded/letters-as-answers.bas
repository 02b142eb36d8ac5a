10 Y=1,N=2: INPUT "Again"A
20 IF A=N PRINT "no"

REM @dialect 68000
REM without prompts
REM answer "N"
REM prints "no\n"
