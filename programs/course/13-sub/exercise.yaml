title: Teach Reeborg a word
file: hurdles.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: this race
    hint: Inside SUB JUMP, turn right and move to cross the hurdle. Turn right and move again to come down. One more turn makes Reeborg face the finish.
    world: worlds/13-sub-hurdles.wld
  - name: hurdles close together
    hint: JUMP must land on the very next corner after the hurdle, and end with a TURN_LEFT.
    world: worlds/more-hurdles.wld
