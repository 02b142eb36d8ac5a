HEALTH = 20
DO WHILE HEALTH > 0
  PRINT "Troll: ";
  DRAW_BAR HEALTH
  INPUT "How hard do you hit"; POWER
  HEALTH = HEALTH - DAMAGE(POWER, 3)
LOOP
PRINT "The troll runs home to its mum."

SUB DRAW_BAR(LENGTH)
  ' Print LENGTH # signs, and end the line.
  PRINT LENGTH
END SUB

FUNCTION DAMAGE(HIT, ARMOUR)
  ' Take the armour off, but give at least 1.
  RETURN HIT
END FUNCTION
