10 PRINT 2+3*4,(2+3)*4,20-5-3,100/10/5
20 PRINT 7/2,-7/2,7/(-2),(-7)/(-2)
30 PRINT +4,-2*3,007,ABS(-12),ABS(12)
40 A=-32767-1;PRINT A+1,181*181

REM @dialect palo-alto
REM prints "    14    20    12     2\n"
REM prints "     3    -3    -3     3\n"
REM prints "     4    -6     7    12    12\n"
REM prints "-32767 32761\n"
