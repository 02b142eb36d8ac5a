title: A program that answers back
file: chat.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: says hello
    hint: Print "Hello ", with a space before the last quote mark, then a semicolon, then WHO$.
    steps:
      - type: Mina
      - expect: [Hello, Mina]
  - name: counts the letters
    hint: Print LEN(WHO$), outside the quote marks, before you ask about food.
    steps:
      - type: Bartholomew
      - expect: 11
  - name: loves your food
    hint: Ask with a second INPUT, and a new variable that ends in $, such as FOOD$. Then print "I love "; FOOD$; " too". Mind the spaces.
    steps:
      - type: Jo
      - type: noodles
      - expect: I love noodles
      - expect: too
