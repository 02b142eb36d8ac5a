title: Making a choice
file: guard.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: lets a friend in
    hint: Start with IF WORD$ = "pickle" THEN, with pickle in small letters and in quote marks. Print Come in on the next line. Go away belongs after ELSE.
    steps:
      - type: pickle
      - { expect: Come in, reject: Go away }
  - name: sends a stranger away
    hint: Put ELSE on a line of its own, then print Go away, and finish with END IF.
    steps:
      - type: please
      - { expect: Go away, reject: Come in }
