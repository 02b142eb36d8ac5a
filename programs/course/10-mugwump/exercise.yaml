title: From Hurkle to Mugwump
file: mugwump.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: gives no directions
    hint: Delete the four lines that print Go west, Go east, Go north and Go south.
    seeds: 20
    steps:
      - type: 4 4
      - reject: [Go west, Go east, Go north, Go south]
  - name: says how far
    hint: The steps across are ABS(X - C), and the steps up or down are ABS(Y - R). Add the two, and print the total with the word steps after it.
    seeds: 80
    sometimes: [3 steps, 14 steps]
    steps:
      - type: 0 9
      - &far { any: [steps, step, You found it], reject: [19 steps, 20 steps] }
  - name: from the other side too
    hint: Each of the two distances needs its own ABS, before you add them.
    seeds: 80
    sometimes: [3 steps, 14 steps]
    steps:
      - type: 9 0
      - *far
  - name: plays until the mugwump is found
    hint: Keep the DO, the LOOP UNTIL line, and You found it. Use IF, so that the steps are printed only after a wrong guess.
    seeds: 10
    steps:
      - until: You found it
        type: [
          0 0, 0 1, 0 2, 0 3, 0 4, 0 5, 0 6, 0 7, 0 8, 0 9, 1 0, 1 1, 1 2, 1 3, 1 4, 1 5, 1 6, 1 7, 1 8, 1 9,
          2 0, 2 1, 2 2, 2 3, 2 4, 2 5, 2 6, 2 7, 2 8, 2 9, 3 0, 3 1, 3 2, 3 3, 3 4, 3 5, 3 6, 3 7, 3 8, 3 9,
          4 0, 4 1, 4 2, 4 3, 4 4, 4 5, 4 6, 4 7, 4 8, 4 9, 5 0, 5 1, 5 2, 5 3, 5 4, 5 5, 5 6, 5 7, 5 8, 5 9,
          6 0, 6 1, 6 2, 6 3, 6 4, 6 5, 6 6, 6 7, 6 8, 6 9, 7 0, 7 1, 7 2, 7 3, 7 4, 7 5, 7 6, 7 7, 7 8, 7 9,
          8 0, 8 1, 8 2, 8 3, 8 4, 8 5, 8 6, 8 7, 8 8, 8 9, 9 0, 9 1, 9 2, 9 3, 9 4, 9 5, 9 6, 9 7, 9 8, 9 9 ]
      - reject: [0 steps, 1 steps, 2 steps, 3 steps, 4 steps, 5 steps, 6 steps, 7 steps, 8 steps, 9 steps]
      - ends: true
