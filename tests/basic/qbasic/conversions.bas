REM @dialect qbasic
X = 1.1: N = 3
PRINT VAL(" 12"); VAL("-.5"); VAL("5."); VAL("1 2"); VAL("1D2x"); VAL("&HFF"); VAL("-"); VAL("")
PRINT CINT(N - .5); CINT(N + .5); CLNG(.5 - N); CSNG(1.1# * X); CDBL(X)
PRINT CINT(N * 11000)
REM prints " 12 -.5  5  12  100  255  0  0 \n"
REM prints " 2  4 -2  1.21  1.100000023841858 \n"
REM error 5:7 overflow
