title: Reeborg looks around
file: litter.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: this lane
    hint: Write a loop like the example's above TURN_OFF, with PICK_BEEPER in place of the PRINT.
    world: worlds/12-sensing-lane.wld
  - name: a longer lane
    hint: Move for as long as FRONT_IS_CLEAR, and look for a beeper after each step, even the last.
    world: worlds/long-lane.wld
  - name: litter at the start
    hint: Look for a beeper once before the loop, and again after each MOVE inside it.
    world: worlds/messy-lane.wld
