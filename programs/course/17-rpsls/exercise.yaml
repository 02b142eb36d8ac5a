title: Rock, Paper, Scissors, Spock, Lizard
file: throws.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: the computer can pick any throw
    hint: The boxes of THROW$ go from 1 to 5, and so does RND(5) + 1.
    seeds: 60
    sometimes: &throws [I chose rock, I chose paper, I chose scissors, I chose spock, I chose lizard]
    steps:
      - type: rock
      - any: *throws
  - name: rock against every throw
    hint: In BEATS, count N from 1 TO 10, and RETURN 1 when WINNER$(N) = A$ AND LOSER$(N) = B$. That IF needs no ELSE. Then, under note 3, start with IF BEATS(YOU$, ME$) = 1 THEN.
    seeds: 30
    steps:
      - type: rock
      - any: *throws
      - { when: I chose rock, expect: tie, reject: [You win, I win] }
      - { when: I chose paper, expect: I win, reject: [You win, tie] }
      - { when: I chose scissors, expect: You win, reject: [I win, tie] }
      - { when: I chose spock, expect: I win, reject: [You win, tie] }
      - { when: I chose lizard, expect: You win, reject: [I win, tie] }
  - name: scissors against every throw
    hint: The computer wins when BEATS(ME$, YOU$) = 1, so test that with ELSEIF. Print It is a tie after ELSE.
    seeds: 30
    steps:
      - type: scissors
      - any: *throws
      - { when: I chose rock, expect: I win, reject: [You win, tie] }
      - { when: I chose paper, expect: You win, reject: [I win, tie] }
      - { when: I chose scissors, expect: tie, reject: [You win, I win] }
      - { when: I chose spock, expect: I win, reject: [You win, tie] }
      - { when: I chose lizard, expect: You win, reject: [I win, tie] }
  - name: spock against every throw
    hint: Keep RETURN 0 below NEXT, so that BEATS looks at all ten rules before it gives up.
    seeds: 30
    steps:
      - type: spock
      - any: *throws
      - { when: I chose rock, expect: You win, reject: [I win, tie] }
      - { when: I chose paper, expect: I win, reject: [You win, tie] }
      - { when: I chose scissors, expect: You win, reject: [I win, tie] }
      - { when: I chose spock, expect: tie, reject: [You win, I win] }
      - { when: I chose lizard, expect: I win, reject: [You win, tie] }
