title: Hunt the Hurkle
file: hurkle.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: from the south-west corner
    hint: Print Go east when X > C, and Go north when Y < R. Give each its own IF.
    seeds: 60
    sometimes: [Go east, Go north]
    steps:
      - type: 0 9
      - { any: [Go east, Go north, You found it], reject: [Go west, Go south] }
  - name: from the north-east corner
    hint: Print Go west when X < C, and Go south when Y > R.
    seeds: 60
    sometimes: [Go west, Go south]
    steps:
      - type: 9 0
      - { any: [Go west, Go south, You found it], reject: [Go east, Go north] }
  - name: plays until the hurkle is found
    hint: Put DO just above the INPUT. Below your four IFs, write LOOP UNTIL X = C AND Y = R. Then print You found it.
    seeds: 10
    steps:
      - until: You found it
        type: [
          0 0, 0 1, 0 2, 0 3, 0 4, 0 5, 0 6, 0 7, 0 8, 0 9, 1 0, 1 1, 1 2, 1 3, 1 4, 1 5, 1 6, 1 7, 1 8, 1 9,
          2 0, 2 1, 2 2, 2 3, 2 4, 2 5, 2 6, 2 7, 2 8, 2 9, 3 0, 3 1, 3 2, 3 3, 3 4, 3 5, 3 6, 3 7, 3 8, 3 9,
          4 0, 4 1, 4 2, 4 3, 4 4, 4 5, 4 6, 4 7, 4 8, 4 9, 5 0, 5 1, 5 2, 5 3, 5 4, 5 5, 5 6, 5 7, 5 8, 5 9,
          6 0, 6 1, 6 2, 6 3, 6 4, 6 5, 6 6, 6 7, 6 8, 6 9, 7 0, 7 1, 7 2, 7 3, 7 4, 7 5, 7 6, 7 7, 7 8, 7 9,
          8 0, 8 1, 8 2, 8 3, 8 4, 8 5, 8 6, 8 7, 8 8, 8 9, 9 0, 9 1, 9 2, 9 3, 9 4, 9 5, 9 6, 9 7, 9 8, 9 9 ]
      - reject: [Go west, Go east, Go north, Go south]
      - ends: true
