REM Mugwump: find a hidden creature from how far away it is.
REM
REM The idea comes from Bud Valenti's students at Project SOLO, by way of
REM the People's Computer Company. The program uses only what an
REM interpreter of 1976 has, so "tinybasic renumber" can ready it for one.
REM
REM Variables
REM   X, Y  the mugwump's column and row
REM   C, R  the guessed column and row
REM   D     the distance between the two
REM   T     the turn, counted from 1
REM   M     the most turns that the player may take

    LET M=11
    LET X=RND(10)
    LET Y=RND(10)
    LET T=1
    PRINT "A mugwump hides on a grid with columns and rows from 0 to 9."
    PRINT "Column 0 is the west edge, and row 0 is the north edge."
    PRINT "I count the columns plus the rows between your guess and it."
    PRINT "You have ";M;" guesses. Type a column, then a row, like 4,7."

    REM One turn.
100 GOSUB 300
    GOSUB 400
    IF D=0 THEN GOTO 200
    IF D=1 THEN PRINT "The mugwump is 1 cell away."
    IF D>1 THEN PRINT "The mugwump is ";D;" cells away."
    LET T=T+1
    IF T<=M THEN GOTO 100
    PRINT "You lose. The mugwump was at column ";X;", row ";Y;"."
    END

    REM The player has won.
200 PRINT "The mugwump is RIGHT HERE! You took ";T;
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

    REM Measure the distance.
    REM In: X, Y, C and R. Out: D.
400 LET D=0
    IF C<X THEN LET D=X-C
    IF C>X THEN LET D=C-X
    IF R<Y THEN LET D=D+Y-R
    IF R>Y THEN LET D=D+R-Y
    RETURN
