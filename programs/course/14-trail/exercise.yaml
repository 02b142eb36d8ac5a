title: The trail home
file: home.bas
dialect: standard
task: task.md
starter: starter.bas
solution: solution.bas
tests:
  - name: unpacks at home
    hint: UNPACK needs two loops. The first does PUT_BEEPER while ANY_BEEPERS_IN_BEEPER_BAG. Check the spelling of that long word. The second is the one in the example. If Reeborg never gets home, finish FIND_TRAIL first.
    world: worlds/straight-home.wld
  - name: follows the bends
    hint: In FIND_TRAIL, add a block that starts IF NOT NEXT_TO_A_BEEPER THEN, with TURN_LEFT and TRY_AHEAD inside. Under its END IF, add another like it, with TURN_AROUND.
    world: worlds/14-trail-way-home.wld
  - name: thirty more trails
    hint: Pass the other tests first. Then replay this world to see what goes wrong. Reeborg must try ahead, left and right, but never behind.
    trails: 30
