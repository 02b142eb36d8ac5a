DATA "rock", "paper", "scissors", "spock", "lizard"
' In each pair, the first throw beats the second.
DATA "scissors", "paper", "paper", "rock"
DATA "rock", "lizard", "lizard", "spock"
DATA "spock", "scissors", "scissors", "lizard"
DATA "lizard", "paper", "paper", "spock"
DATA "spock", "rock", "rock", "scissors"
DIM THROW$(5)
DIM SHARED WINNER$(10), LOSER$(10)
FOR N = 1 TO 5
  READ THROW$(N)
NEXT N
FOR N = 1 TO 10
  READ WINNER$(N), LOSER$(N)
NEXT N

PRINT "Rock, paper, scissors, Spock or lizard?"
INPUT "Your throw"; YOU$
YOU$ = LCASE$(YOU$)
ME$ = THROW$(RND(5) + 1)
PRINT "I chose "; ME$
IF BEATS(YOU$, ME$) = 1 THEN
  PRINT "You win"
ELSEIF BEATS(ME$, YOU$) = 1 THEN
  PRINT "I win"
ELSE
  PRINT "It is a tie"
END IF

FUNCTION BEATS(A$, B$)
  FOR N = 1 TO 10
    IF WINNER$(N) = A$ AND LOSER$(N) = B$ THEN RETURN 1
  NEXT N
  RETURN 0
END FUNCTION
