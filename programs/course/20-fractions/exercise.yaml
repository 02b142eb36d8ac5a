title: Fractions
file: average.bas
dialect: qbasic
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: the average
    hint: Add the three scores first, in brackets or in a variable. Then divide by 3, with / and not \.
    steps:
      - type: [12, 14.5, 20]
      - expect: 15.5
  - name: the percentage
    hint: Divide the total by 60, and multiply by 100. A % sign goes inside quote marks.
    steps:
      - type: [20, 17.5, 15]
      - expect: 87.5
