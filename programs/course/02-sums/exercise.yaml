title: Sums
file: pirates.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: counts the coins
    hint: Keep the first line, which prints 12 * 85.
    steps:
      - expect: 1020
  - name: each pirate's share
    hint: Run the program to see how many coins there are. Then divide that whole number by 7, with \ or /. The sum goes outside the quote marks, after a semicolon.
    steps:
      - expect: 145
  - name: the parrot's coins
    hint: Print the number of coins MOD 7, outside the quote marks, with a space on each side of MOD.
    rules: [uses MOD]
    steps:
      - expect: 5
