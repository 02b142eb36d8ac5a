title: Reeborg goes home
file: trail.bas
task: task.md
starter: trail.bas
solution: ../../reeborg.bas
# Each world's goal asks for one thing, so that a slip costs only that test and "any trail".
tests:
  - name: open ground
    hint: Try the corner ahead, then left, then right, and step back from one that has no beeper.
    marks: 3
    world: worlds/open.wld
  - name: walls
    hint: Ask FRONT_IS_CLEAR before a MOVE that may meet a wall.
    marks: 2
    world: worlds/walls.wld
  - name: the decoy
    hint: Never try the corner behind Reeborg.
    marks: 2
    world: worlds/decoy.wld
  - name: home next door
    hint: Look for a second beeper after every step, even the first.
    world: worlds/near.wld
  - name: every beeper at home
    hint: Pick up each beeper of the trail. At home, put beepers down for as long as ANY_BEEPERS_IN_BEEPER_BAG.
    marks: 2
    world: worlds/bag.wld
  - name: faces north
    hint: At home, turn left until FACING_NORTH.
    marks: 2
    world: worlds/north.wld
  - name: a long way home
    hint: A trail may be of any length, so repeat one step in a loop until Reeborg is home.
    marks: 4
    world: worlds/long.wld
  - name: any trail
    hint: Pass the other tests first. Then watch Reeborg in the world that it failed.
    marks: 4
    trails: 200
  - name: no variables
    hint: Ask Reeborg what it senses, and count nothing. A FOR loop and a parameter are variables too.
    rules: [no variables]
  - name: no recursion
    hint: Repeat with DO or WHILE, and let no procedure call itself.
    rules: [no recursion]
  - name: one TURN_OFF
    hint: Let your procedures return, and end the main program with TURN_OFF.
    rules: [one turn_off]
  - name: comments
    hint: Say at the top what the program does, and before each procedure what that does.
    rules: [comments]
