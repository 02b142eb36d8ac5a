title: Say something
file: sign.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: the sign says KEEP OUT
    hint: Keep the first line, PRINT "*** KEEP OUT ***", and type yours under it.
    steps:
      - expect: KEEP OUT
  - name: it says whose room it is
    hint: Start a new line with PRINT, then a quote mark, the words This room belongs to, your own name, and another quote mark. Check the spelling.
    steps:
      - expect: room belongs to
        reject: belongs to your name
