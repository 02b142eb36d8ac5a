title: An adventure
file: adventure.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: milks the cow
    hint: In SUB IN_YARD, above CASE ELSE, add CASE "milk cow", in small letters. Under it, set HAS_MILK = TRUE, and print You have milk.
    steps:
      - type: [go south, milk cow]
      - expect: You have milk
  - name: milk frees the parrot
    hint: Add CASE "distract cat" to IN_YARD. Under it, print 583714 if HAS_MILK. Did milk cow set that to TRUE?
    steps:
      - type: [go south, milk cow, distract cat]
      - expect: 583714
  - name: the cat wants milk first
    hint: Put the PRINT with the code inside IF HAS_MILK THEN.
    steps:
      - type: [go south, distract cat]
      - reject: 583714
  - name: the right code wins
    hint: In SUB AT_DOOR, add CASE "try combination". Under it, use INPUT to ask for the code. If it is 583714, print You win, and set DONE = TRUE.
    steps:
      - type: [go south, go north, try combination, 583714]
      - expect: You win
      - ends: true
  - name: a wrong code does not
    hint: Both You win and DONE = TRUE belong between the IF and its END IF, so that the game goes on after a wrong code.
    steps:
      - type: [try combination, 123456]
      - reject: You win
      - type: go south
      - expect: yard
