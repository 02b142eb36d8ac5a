title: Again and again
file: guess.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: says Higher
    hint: Under the INPUT, add IF GUESS < SECRET THEN PRINT "Higher". If it prints for ever, move DO above the INPUT, so that each turn asks for a new guess.
    seeds: 60
    sometimes: Higher
    steps:
      - type: 1
      - { any: [Higher, You got it], reject: Lower }
  - name: says Lower
    hint: Print Lower only when GUESS > SECRET. A right guess is neither too big nor too small.
    seeds: 60
    sometimes: Lower
    steps:
      - type: 20
      - { any: [Lower, You got it], reject: Higher }
  - name: asks until the guess is right
    hint: Put DO just above the INPUT, so that the secret is picked only once. Close the loop with LOOP UNTIL GUESS = SECRET, and print You got it below that.
    seeds: 20
    steps:
      - { type: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20], until: You got it }
      - reject: [Higher, Lower]
      - ends: true
