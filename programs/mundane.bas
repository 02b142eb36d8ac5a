REM The Adventures of the Mundane: get past your own front door.
REM
REM The idea of a text adventure, and the word XYZZY, come from Colossal
REM Cave Adventure by Will Crowther and Don Woods.
REM
REM The state of the game
REM   PLACE       FRONT_DOOR or BACKYARD
REM   HAS_MILK    1 once the cow has been milked
REM   HAS_PARROT  1 once the cat has been distracted
REM
REM Other variables
REM   DIGITS, DIGIT(n)    the combination: its length, and its nth digit
REM   ANSWER$             what the player typed
REM   COMMAND$            the same in capitals, without spaces
REM   DONE                1 once a command has been carried out
REM   TRIED$, SECRET$     the digits that were typed, and the right ones
REM   I, C$, KNOWN$       scratch values

      FRONT_DOOR = 1: BACKYARD = 2
      PLACE = FRONT_DOOR
      GOSUB 4000
      PRINT "THE ADVENTURES OF THE MUNDANE"
      PRINT
      PRINT "It has been a long day, and all that stands between you and the"
      PRINT "sofa is a door. Type HELP if you need it."
      PRINT
      GOSUB 1100

      REM The main loop. It moves the player, and passes on other commands.
100   PRINT
      INPUT "What now"; ANSWER$
      GOSUB 5000
      IF COMMAND$ = "QUIT" THEN GOTO 900
      IF COMMAND$ = "HELP" THEN GOSUB 6000: GOTO 100
      IF COMMAND$ = "XYZZY" THEN GOSUB 7000: GOTO 100
      IF COMMAND$ = "GOSOUTH" AND PLACE = FRONT_DOOR THEN GOTO 200
      IF COMMAND$ = "GONORTH" AND PLACE = BACKYARD THEN GOTO 300
      ON PLACE GOSUB 1000, 2000
      IF NOT DONE THEN GOSUB 8000
      GOTO 100

200   PLACE = BACKYARD: GOSUB 2100: GOTO 100
300   PLACE = FRONT_DOOR: GOSUB 1100: GOTO 100

900   PRINT "You curl up on the doormat. It says WELCOME, which is something."
      END

      REM The front door.
      REM In: COMMAND$. Out: DONE.
1000  DONE = 1
      IF COMMAND$ = "LOOK" THEN GOSUB 1100: GOSUB 9000: RETURN
      IF COMMAND$ = "TRYCOMBINATION" THEN GOSUB 3000: RETURN
      DONE = 0
      RETURN

      REM Describe the front door.
      REM In: HAS_PARROT.
1100  PRINT "You stand at your front door, on the north side of the house. Its"
      PRINT "combination lock keeps out everyone who has forgotten the number,"
      PRINT "such as you."
      IF HAS_PARROT THEN PRINT "A voice in your ear says ";: GOSUB 4100: RETURN
      PRINT "Your parrot knows it, but has flown south, to the backyard."
      RETURN

      REM The backyard.
      REM In: COMMAND$. Out: DONE, HAS_MILK and HAS_PARROT.
2000  DONE = 1
      IF COMMAND$ = "LOOK" THEN GOSUB 2100: GOSUB 9000: RETURN
      IF COMMAND$ = "MILKCOW" THEN GOSUB 2200: RETURN
      IF COMMAND$ = "DISTRACTCAT" THEN GOSUB 2300: RETURN
      DONE = 0
      RETURN

      REM Describe the backyard.
      REM In: HAS_PARROT.
2100  PRINT "You are in the backyard, south of the house. Your pet cow grazes"
      PRINT "and watches, having nothing else on."
      IF HAS_PARROT THEN PRINT "The neighbour's cat is busy drinking.": RETURN
      PRINT "Your parrot clings to the washing line. Below it the neighbour's"
      PRINT "cat is doing sums about height."
      RETURN

      REM Milk the cow.
      REM In and out: HAS_MILK.
2200  IF HAS_MILK THEN PRINT "The cow has already done her bit.": RETURN
      HAS_MILK = 1
      PRINT "With no pail to hand, you use your hat. You have milk."
      RETURN

      REM Distract the cat.
      REM In: HAS_MILK. In and out: HAS_PARROT.
2300  IF HAS_PARROT THEN PRINT "The cat is already distracted.": RETURN
      IF HAS_MILK THEN GOTO 2310
      PRINT "You do your impression of a mouse. The cat has seen better. It"
      PRINT "looks thirsty, though, and the cow coughs: milk might do it."
      RETURN
2310  HAS_PARROT = 1
      PRINT "You put down the milk, and the cat drinks. The parrot flies to"
      PRINT "your shoulder and says, in your own voice, ";: GOSUB 4100
      RETURN

      REM The lock. The right combination ends the game, and so does QUIT.
      REM In: SECRET$.
3000  INPUT "What is the combination"; ANSWER$
      GOSUB 5000
      IF COMMAND$ = "QUIT" THEN GOTO 900
      TRIED$ = ""
      FOR I = 1 TO LEN(COMMAND$)
        C$ = MID$(COMMAND$, I, 1)
        IF C$ >= "0" AND C$ <= "9" THEN TRIED$ = TRIED$ + C$
      NEXT I
      IF TRIED$ <> SECRET$ THEN PRINT "The lock stays shut, smugly.": RETURN
      PRINT "Click. The door swings open, and there, at last, is the sofa."
      PRINT "You win"
      END

      REM Read the combination.
      REM Out: DIGITS, DIGIT() and SECRET$.
4000  RESTORE 10000
      READ DIGITS
      DIM DIGIT(DIGITS)
      FOR I = 1 TO DIGITS
        READ DIGIT(I)
        SECRET$ = SECRET$ + STR$(DIGIT(I))
      NEXT I
      RETURN

      REM End a sentence with the combination, as the parrot says it.
      REM In: DIGITS and DIGIT().
4100  PRINT """"; DIGIT(1);
      FOR I = 2 TO DIGITS: PRINT " "; DIGIT(I);: NEXT I
      PRINT "!"""
      RETURN

      REM Tidy an answer, so that letter case and spaces never matter.
      REM In: ANSWER$. Out: COMMAND$.
5000  COMMAND$ = ""
      FOR I = 1 TO LEN(ANSWER$)
        COMMAND$ = COMMAND$ + UCASE$(TRIM$(MID$(ANSWER$, I, 1)))
      NEXT I
      RETURN

      REM List the commands.
6000  PRINT "You can GO NORTH, GO SOUTH, MILK COW, DISTRACT CAT and"
      PRINT "TRY COMBINATION, each in its proper place. Anywhere, you can"
      PRINT "LOOK, ask for HELP, or QUIT."
      RETURN

      REM The Easter egg.
7000  PRINT "A hollow voice says, ""Your magic word has expired. To choose a"
      PRINT "new one, please go indoors."""
      RETURN

      REM Refuse a command that nothing here has carried out.
      REM In: COMMAND$.
8000  RESTORE 10100
      READ KNOWN$
      WHILE KNOWN$ <> ""
        IF KNOWN$ = COMMAND$ THEN PRINT "You can not do that here": RETURN
        READ KNOWN$
      WEND
      PRINT "I do not know what you mean"
      RETURN

      REM Say what the player has and has not done.
      REM In: HAS_MILK and HAS_PARROT.
9000  IF NOT HAS_MILK THEN PRINT "You have not milked the cow."
      IF HAS_MILK AND NOT HAS_PARROT THEN PRINT "You have milk, in your hat."
      IF HAS_PARROT THEN PRINT "You have milked the cow and distracted the cat."
      IF HAS_PARROT THEN PRINT "You have the parrot, and a damp hat."
      IF NOT HAS_PARROT THEN PRINT "You have not rescued the parrot."
      RETURN

      REM The combination: how many digits it has, and then the list of them.
10000 DATA 6
      DATA 5, 8, 3, 7, 1, 4

      REM The commands that work in only one place. "" ends the list.
10100 DATA GONORTH, GOSOUTH, MILKCOW, DISTRACTCAT, TRYCOMBINATION, ""
