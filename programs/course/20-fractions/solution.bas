REM @dialect qbasic
INPUT "First score"; A
INPUT "Second score"; B
INPUT "Third score"; C
TOTAL = A + B + C
PRINT "Your average is"; TOTAL / 3
PRINT "That is"; TOTAL / 60 * 100; "per cent"
