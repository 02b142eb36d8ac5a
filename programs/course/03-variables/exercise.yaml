title: Asking and remembering
file: dog.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: dog years for a dog of 3
    hint: Keep the INPUT line. Under it, print AGE * 7, outside the quote marks. If you get 0, check your spelling, because a misspelt name is a new box that holds 0.
    steps:
      - type: 3
      - expect: 21
  - name: days for a dog of 3
    hint: Add another PRINT, for AGE * 365. Use the real age here, and not the dog years.
    steps:
      - type: 3
      - expect: 1095
  - name: both for a dog of 12
    hint: Use AGE in your sums, and not a number of your own, so that they work for any dog.
    steps:
      - type: 12
      - expect: [84, 4380]
