title: Counting
file: rocket.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: counts down from 3
    hint: Count from START TO 1, and add STEP -1 to go down. On the line below, print the variable that comes after FOR. Then close the loop with NEXT.
    steps:
      - type: 3
      - numbers: [3, 2, 1]
  - name: counts down from 10
    hint: Begin the loop at START, so that it works for any number. If only one number appears, NEXT is missing.
    steps:
      - type: 10
      - numbers: [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]
  - name: lifts off at the end
    hint: Print Lift off below NEXT, so that it happens only once, when the loop is over.
    steps:
      - type: 3
      - { any: [Lift off, Lift-off, Liftoff], reject: [Lift off! 2, Lift off 2, Lift off! 3, Lift off 3] }
