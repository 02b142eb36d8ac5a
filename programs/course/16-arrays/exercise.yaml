title: Lists
file: planets.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: reads the planets into an array
    hint: Make the array with DIM PLANET$(8). Then fill it with a loop like the example's, from 1 TO 8.
    rules: [uses DIM, uses READ]
  - name: finds Mars
    hint: Below FOUND = 0, count N from 1 TO 8 again. Inside that loop, write IF PLANET$(N) = WANTED$ THEN FOUND = N, with no ELSE.
    steps:
      - type: Mars
      - result: 4
  - name: finds the first planet
    hint: Both loops must start at 1.
    steps:
      - type: mercury
      - result: 1
  - name: finds the last planet
    hint: The array needs 8 boxes, and both loops must go up to 8.
    steps:
      - type: neptune
      - result: 8
  - name: does not find Pluto
    hint: FOUND must stay 0 unless a box matches.
    steps:
      - type: pluto
      - expect: not on my map
