REM Hurkle: find a hidden creature from the direction in which it lies.
REM
REM The idea comes from Bob Albrecht of the People's Computer Company.
REM The program uses only what an interpreter of 1976 has, so
REM "tinybasic renumber" can ready it for one.
REM
REM Variables
REM   X, Y  the hurkle's column and row
REM   C, R  the guessed column and row
REM   T     the turn, counted from 1
REM   M     the most turns that the player may take

    LET M=7
    LET X=RND(10)
    LET Y=RND(10)
    LET T=1
    PRINT "A hurkle hides on a grid with columns and rows from 0 to 9."
    PRINT "Column 0 is the west edge, and row 0 is the north edge."
    PRINT "After each miss I tell you which way to look."
    PRINT "You have ";M;" guesses. Type a column, then a row, like 4,7."

    REM One turn.
100 GOSUB 300
    IF C=X THEN IF R=Y THEN GOTO 200
    GOSUB 400
    LET T=T+1
    IF T<=M THEN GOTO 100
    PRINT "You lose. The hurkle was at column ";X;", row ";Y;"."
    END

    REM The player has won.
200 PRINT "The hurkle is RIGHT HERE! You took ";T;
    IF T=1 THEN PRINT " turn."
    IF T>1 THEN PRINT " turns."
    END

    REM Ask until the guess is on the grid.
    REM In: T. Out: C and R.
300 PRINT "Guess ";T;": column, row";
    INPUT C,R
    IF C<0 THEN GOTO 310
    IF C>9 THEN GOTO 310
    IF R<0 THEN GOTO 310
    IF R>9 THEN GOTO 310
    RETURN
310 PRINT "That is off the grid. Both numbers run from 0 to 9."
    GOTO 300

    REM Print the direction from the guess to the hurkle.
    REM In: X, Y, C and R.
400 PRINT "The hurkle is to the ";
    IF Y<R THEN PRINT "north";
    IF Y>R THEN PRINT "south";
    IF X<C THEN PRINT "west";
    IF X>C THEN PRINT "east";
    PRINT "."
    RETURN
