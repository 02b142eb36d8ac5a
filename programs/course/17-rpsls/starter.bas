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
' 1. Pick any of the five throws, by chance.
ME$ = THROW$(1)
PRINT "I chose "; ME$
' 3. Say who wins.


FUNCTION BEATS(A$, B$)
  ' 2. Look through the ten rules.

  RETURN 0
END FUNCTION
