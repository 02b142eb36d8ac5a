REM Rock-Paper-Scissors-Spock-Lizard: outguess the computer with five throws.
REM
REM The game was invented by Sam Kass and Karen Bryla.
REM
REM Variables
REM   THROWS, RULES      how many there are of each
REM   THROW$(t)          the name of throw t, counted from 1
REM   VERB$(a,b)         what throw a does to throw b, or "" if it loses or ties
REM   ANSWER$            what the player typed, tidied
REM   YOURS, MINE        the player's throw and the computer's
REM   WINS, LOSSES       the rounds that the player has won and lost
REM   CHEATING           1 while the computer looks first
REM   WORD$, FOUND       a name to look up, and its throw or 0
REM   WINNER, LOSER      the two throws of a rule
REM   I, RULE            loop counters
REM   ACTION$, NAME$     scratch text

     GOSUB 1000
     PRINT "Let us play Rock-Paper-Scissors-Spock-Lizard!"
     GOSUB 2000

     REM The main loop: one answer each time round.
100  PRINT
     INPUT "Your throw"; ANSWER$
     ANSWER$ = LCASE$(TRIM$(ANSWER$))
     IF ANSWER$ = "quit" THEN GOTO 200
     IF ANSWER$ = "rules" THEN GOSUB 3000: GOTO 100
     IF ANSWER$ = "cheat" THEN GOSUB 4000: GOTO 100
     WORD$ = ANSWER$: GOSUB 8000
     IF FOUND THEN YOURS = FOUND: GOSUB 5000 ELSE GOSUB 2000
     GOTO 100

200  PRINT "Thank you for playing."
     GOSUB 9000
     END

     REM Read the throws and the rules.
     REM Out: THROWS, THROW$() and VERB$().
1000 READ THROWS
     DIM THROW$(THROWS), VERB$(THROWS, THROWS)
     FOR I = 1 TO THROWS: READ THROW$(I): NEXT I
     READ RULES
     FOR RULE = 1 TO RULES
       READ WORD$: GOSUB 8000: WINNER = FOUND
       READ ACTION$
       READ WORD$: GOSUB 8000: LOSER = FOUND
       VERB$(WINNER, LOSER) = ACTION$
     NEXT RULE
     RETURN

     REM List what the player may type.
2000 PRINT "Type ";
     FOR I = 1 TO THROWS - 1: PRINT THROW$(I); ", ";: NEXT I
     PRINT "or "; THROW$(THROWS); "."
     PRINT "You can also type rules, cheat or quit."
     RETURN

     REM Print every rule.
3000 FOR WINNER = 1 TO THROWS
       FOR LOSER = 1 TO THROWS
         IF VERB$(WINNER, LOSER) <> "" THEN GOSUB 7000
       NEXT LOSER
     NEXT WINNER
     RETURN

     REM Switch cheating on or off, and say so.
     REM In and out: CHEATING.
4000 CHEATING = NOT CHEATING
     IF CHEATING THEN PRINT "Cheating is on: I will look before I throw."
     IF NOT CHEATING THEN PRINT "Cheating is off: my eyes are shut again."
     RETURN

     REM Play one round.
     REM In: YOURS. Out: WINS and LOSSES.
5000 GOSUB 6000
     PRINT "You chose "; THROW$(YOURS)
     PRINT "The computer chose "; THROW$(MINE)
     IF YOURS = MINE THEN PRINT "It is a tie"
     IF VERB$(YOURS, MINE) <> "" THEN GOSUB 5100
     IF VERB$(MINE, YOURS) <> "" THEN GOSUB 5200
     GOSUB 9000
     RETURN

     REM The round goes to the player.
5100 WINNER = YOURS: LOSER = MINE: GOSUB 7000
     PRINT "You win"
     WINS = WINS + 1
     RETURN

     REM The round goes to the computer.
5200 WINNER = MINE: LOSER = YOURS: GOSUB 7000
     PRINT "The computer wins"
     LOSSES = LOSSES + 1
     RETURN

     REM Pick the computer's throw. A cheat picks again until it would win.
     REM In: CHEATING and YOURS. Out: MINE.
6000 MINE = RND(THROWS) + 1
     IF CHEATING AND VERB$(MINE, YOURS) = "" THEN GOTO 6000
     RETURN

     REM Print one rule, starting with a capital.
     REM In: WINNER and LOSER.
7000 NAME$ = THROW$(WINNER)
     PRINT UCASE$(LEFT$(NAME$, 1)); MID$(NAME$, 2); " ";
     PRINT VERB$(WINNER, LOSER); " "; THROW$(LOSER)
     RETURN

     REM Look up a throw by its name, in any letter case.
     REM In: WORD$. Out: FOUND.
8000 FOUND = 0
     FOR I = 1 TO THROWS
       IF LCASE$(THROW$(I)) = LCASE$(WORD$) THEN FOUND = I
     NEXT I
     RETURN

     REM Print the score.
     REM In: WINS and LOSSES.
9000 PRINT "Score: you "; WINS; ", computer "; LOSSES
     RETURN

     REM The number of throws, and their names.
     DATA 5, rock, paper, scissors, Spock, lizard

     REM The number of rules, and for each the winner, the verb and the loser.
     DATA 10
     DATA scissors, cut, paper
     DATA paper, covers, rock
     DATA rock, crushes, lizard
     DATA lizard, poisons, Spock
     DATA Spock, smashes, scissors
     DATA scissors, decapitate, lizard
     DATA lizard, eats, paper
     DATA paper, disproves, Spock
     DATA Spock, vaporizes, rock
     DATA rock, crushes, scissors
