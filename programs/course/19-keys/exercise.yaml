title: A game of keys
file: star.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: up and right to the star
    hint: W must take 1 from ROW. Change the last LOOP line to LOOP UNTIL ROW = 3 AND COLUMN = 14, and print You got it at the end.
    steps:
      - type: wwwddd
      - reject: You got it
      - type: d
      - expect: You got it
      - ends: true
  - name: left and down work too
    hint: A must take 1 from COLUMN, and S must add 1 to ROW. Use small letters in your tests, as the lines for D do.
    steps:
      - type: ddddddwwwwaa
      - reject: You got it
      - type: s
      - expect: You got it
  - name: stops at the edges
    hint: Go left only when COLUMN > 1, and up only when ROW > 1. The lines for D show how to add such a test with AND.
    steps:
      - type: aaaaaaaaaaaawwwwwwwwssddddddddddddd
      - expect: You got it
  - name: tells the time
    hint: Print TIMER in your last line, outside the quote marks.
    rules: [uses TIMER]
