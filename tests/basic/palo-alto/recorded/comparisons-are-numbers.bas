10 PRINT #2,1<2,2<1,2=2,2#2,1#2,3>=3,3<=2,-1>1
20 X=7;PRINT (X>5)*10+(X>6)+(X>7)
30 A=B=0;PRINT A,B
40 PRINT 1+1=2,(1<2)<3
50 IF (X>1)*(X<9) PRINT "AND"
60 IF (X=1)+(X=7) PRINT "OR"

REM @dialect palo-alto
REM prints " 1 0 1 0 1 1 0 0\n"
REM prints "    11\n"
REM prints "     1     0\n"
REM prints "     1     1\n"
REM prints "AND\n"
REM prints "OR\n"
