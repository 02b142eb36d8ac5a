import type { Scene } from "./drawing/scene.js";
import type { Goal, RobotState, World } from "./world.js";
import { BEEPER_COUNTS, describePose, edgeKey, isClear, keyOf, neighbour, turned } from "./world.js";

/** Reeborg in a world. An action that cannot be done throws an Error that says where Reeborg stands. */
export class Robot implements Scene {
  state: RobotState;
  goal: Goal = {};
  /** The keys of the corners that it has moved onto, in order, and of the edges that it has crossed. */
  readonly entered = new Set<number>();
  readonly track = new Set<number>();
  actions = 0;
  /** Whether a program has made the robot act or has read a sensor. */
  wasUsed = false;
  isOff = false;
  private beepers = new Map<number, number>();

  constructor(
    public start: World,
    goal?: Goal,
  ) {
    this.state = start.robot;
    this.enter(start, goal);
  }

  /** Starts afresh in a world, which it never changes. */
  enter(world: World, goal: Goal = {}): void {
    this.goal = goal;
    this.start = world;
    this.state = world.robot;
    this.beepers = new Map(world.beepers);
    this.entered.clear();
    this.track.clear();
    this.actions = 0;
    this.wasUsed = false;
    this.isOff = false;
  }

  /** The world as it is now. */
  get world(): World {
    return { ...this.start, robot: this.state, beepers: this.beepers };
  }

  get outcome(): NonNullable<Scene["outcome"]> {
    return { world: this.world, track: this.track };
  }

  get beepersHere(): number {
    return this.beepers.get(keyOf(this.state)) ?? 0;
  }

  /** Reads a sensor. A detectable corner reads as a wall, although it does not stop a move. */
  isClearAfter(leftTurns: number): boolean {
    const heading = turned(this.state.heading, leftTurns);
    const isDetected = this.goal.detectable?.has(keyOf(neighbour(this.state, heading)));
    return !isDetected && isClear(this.start, this.state, heading);
  }

  private refuse(why: string): never {
    throw new Error(`${why}: Reeborg is ${describePose(this.state)}`);
  }

  move(): void {
    const { heading, bag } = this.state;
    if (!isClear(this.start, this.state, heading)) this.refuse("a wall is in the way");
    this.track.add(edgeKey(this.state, heading));
    const { x, y } = neighbour(this.state, heading);
    this.state = { x, y, heading, bag };
    this.entered.add(keyOf(this.state));
  }

  turnLeft(): void {
    const { x, y, heading, bag } = this.state;
    this.state = { x, y, heading: turned(heading, 1), bag };
  }

  pickBeeper(): void {
    if (this.beepersHere === 0) this.refuse("there is no beeper here to pick up");
    this.shiftBeepers(-1);
  }

  putBeeper(): void {
    if (this.state.bag === 0) this.refuse("the bag is empty, so there is no beeper to put down");
    this.shiftBeepers(1);
  }

  private shiftBeepers(ontoGround: number): void {
    const { x, y, heading, bag } = this.state;
    const count = this.beepersHere + ontoGround;
    if (count > BEEPER_COUNTS.max || bag - ontoGround === BEEPER_COUNTS.max + 1)
      this.refuse("overflow: there is no room for one more beeper");
    if (count === 0) this.beepers.delete(keyOf(this.state));
    else this.beepers.set(keyOf(this.state), count);
    this.state = { x, y, heading, bag: bag - ontoGround };
  }
}
