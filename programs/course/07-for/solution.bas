INPUT "Count down from"; START
FOR N = START TO 1 STEP -1
  PRINT N
NEXT N
PRINT "Lift off!"
