title: Words that take and give
file: troll.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: draws a bar
    hint: In DRAW_BAR, replace PRINT LENGTH with a loop from 1 TO LENGTH. Inside it, write PRINT "#"; with the semicolon at the end.
    steps:
      - call: DRAW_BAR 5
      - lines: "#####"
      - call: DRAW_BAR 12
      - lines: "############"
  - name: ends the bar's line
    hint: After the loop's NEXT, put PRINT on a line of its own.
    steps:
      - lines: "Troll: ####################"
  - name: armour softens a hit
    hint: Make the last line of DAMAGE give back HIT - ARMOUR. Spell ARMOUR just as it is in the brackets.
    steps:
      - { call: "DAMAGE(10, 3)", returns: 7 }
      - { call: "DAMAGE(7, 5)", returns: 2 }
  - name: a hit always does 1
    hint: Above the last RETURN, add a short IF that does RETURN 1 when HIT - ARMOUR is less than 1.
    steps:
      - { call: "DAMAGE(2, 6)", returns: 1 }
      - { call: "DAMAGE(3, 3)", returns: 1 }
