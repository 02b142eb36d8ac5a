title: Meet Reeborg
file: parcel.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: delivers the parcel
    hint: Add one order at a time above TURN_OFF, and run the program to see where Reeborg is. It must stand right on the beeper to pick it up, and on the green square to put it down.
    world: worlds/11-robot-parcel.wld
