REM @dialect qbasic
X = 1.1: D# = 1.1#: N = 3: M = -1
PRINT X ^ 3; X ^ 4; X ^ 5; D# ^ 3; X ^ 0; X ^ -1
PRINT N ^ 33#; N ^ 34#; M ^ 1000001; M ^ 2147483648#; (N - 3) ^ 0
PRINT (X * 1E+20) ^ 4
REM prints " 1.331  1.4641  1.61051  1.331  1  .9090909 \n"
REM prints " 5559060566555523  1.667718169966657D+16 -1  1  1 \n"
REM error 5:7 overflow
