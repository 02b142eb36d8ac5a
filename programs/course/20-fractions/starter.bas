REM @dialect qbasic
INPUT "First score"; A
INPUT "Second score"; B
INPUT "Third score"; C

