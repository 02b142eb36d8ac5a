title: Many choices
file: fortune.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: always gives an answer
    hint: RND(3) gives 0, 1 or 2, and RND(3) + 1 gives 1, 2 or 3. Each number needs a CASE that prints Yes, Never or Maybe.
    seeds: 40
    steps:
      - type: Will it rain?
      - any: [Yes, Never, Maybe]
  - name: gives just one answer
    hint: Use SELECT CASE, and put each PRINT under a CASE of its own, above END SELECT.
    rules: [uses SELECT]
    seeds: 40
    steps:
      - type: Will it rain?
      - { when: Yes, reject: [Never, Maybe] }
      - { when: Never, reject: Maybe }
  - name: any of the three can come up
    hint: Start with LUCK = RND(3) + 1, and then SELECT CASE LUCK. Check that Yes, Never and Maybe each have a CASE.
    seeds: 40
    sometimes: [Yes, Never, Maybe]
    steps:
      - type: Will it rain?
