// The robot is Reeborg, who moves among walls and beepers on a grid. It is an extension of the language: this file
// turns a `Robot` into statements and functions, so the parser and the VM know nothing of it.
//
// A world and its goal go in (`world.ts`), read from a file (`formats`) or generated (`trails.ts`). A running program
// moves the robot through the world (`robot.ts`). What comes out is whether the goal was met (`goal.ts`), and a map or
// a picture of the run (`drawing`).
import type { ForeignWords } from "../language/vocabulary.js";
import type { BundledExtension } from "../vm/vocabularies.js";
import type { Robot } from "./robot.js";
import { keyOf } from "./world.js";

export const TURN_OFF = "TURN_OFF";

interface RobotWord<Result> {
  readonly name: string;
  readonly summary: string;
  readonly example?: string;
  readonly needsSpaces?: boolean;
  readonly run: (robot: Robot) => Result;
}

const ACTIONS: readonly RobotWord<void>[] = [
  { name: "MOVE", summary: "Moves the robot one corner forward.", run: (robot) => robot.move() },
  { name: "TURN_LEFT", summary: "Turns the robot a quarter to its left.", run: (robot) => robot.turnLeft() },
  {
    name: "PICK_BEEPER",
    summary: "Takes one beeper from the robot's corner into its bag.",
    example: "MOVE: IF NEXT_TO_A_BEEPER THEN PICK_BEEPER: MOVE",
    run: (robot) => robot.pickBeeper(),
  },
  {
    name: "PUT_BEEPER",
    summary: "Puts one beeper from the bag on the robot's corner.",
    example: "IF ANY_BEEPERS_IN_BEEPER_BAG THEN PUT_BEEPER: MOVE",
    run: (robot) => robot.putBeeper(),
  },
  {
    name: TURN_OFF,
    example: "MOVE: TURN_OFF: MOVE",
    summary: "Turns the robot off, which ends the run.",
    run: (robot) => {
      robot.isOff = true;
    },
  },
];

const ON_BEEPER = { summary: "a beeper lies on the robot's own corner", run: (robot: Robot) => robot.beepersHere > 0 };
const CARRIES_BEEPERS = { summary: "the robot's bag holds a beeper", run: (robot: Robot) => robot.state.bag > 0 };

const SENSORS: readonly RobotWord<boolean>[] = [
  { name: "FRONT_IS_CLEAR", summary: "no wall is in front of the robot", run: (robot) => robot.isClearAfter(0) },
  { name: "LEFT_IS_CLEAR", summary: "no wall is on the robot's left", run: (robot) => robot.isClearAfter(1) },
  { name: "RIGHT_IS_CLEAR", summary: "no wall is on the robot's right", run: (robot) => robot.isClearAfter(3) },
  { name: "FACING_NORTH", summary: "the robot faces north", run: (robot) => robot.state.heading === "N" },
  { name: "NEXT_TO_A_BEEPER", ...ON_BEEPER },
  { name: "ON_BEEPER", ...ON_BEEPER, needsSpaces: true },
  { name: "ANY_BEEPERS_IN_BEEPER_BAG", ...CARRIES_BEEPERS },
  { name: "CARRIES_BEEPERS", ...CARRIES_BEEPERS, needsSpaces: true },
  {
    name: "AT_GOAL",
    summary: "the robot is on the corner that the world's goal names",
    needsSpaces: true,
    run: ({ state, goal }) => goal.robot !== undefined && keyOf(goal.robot) === keyOf(state),
  },
];

function otherCourse(kind: ForeignWords["kind"], words: string, instead: string): ForeignWords {
  return { kind, words: words.split(" "), remark: `is from another robot course; write ${instead}` };
}

/** These words of Reeborg's World and of Karel are not defined, but using one gives advice. */
const OTHER_COURSES: readonly ForeignWords[] = [
  {
    kind: "statement",
    words: ["TURN_RIGHT", "TURNRIGHT"],
    remark: "is not built in, as the robot only turns left; write TURN_LEFT three times, or make a SUB that does",
  },
  {
    kind: "statement",
    words: ["TURN_AROUND", "TURNAROUND"],
    remark: "is not built in; write TURN_LEFT twice, or make a SUB that does",
  },
  otherCourse("statement", "TAKE", "PICK_BEEPER"),
  otherCourse("statement", "PUT", "PUT_BEEPER"),
  otherCourse("statement", "DONE", TURN_OFF),
  otherCourse("function", "BEEPERS_PRESENT OBJECT_HERE", "NEXT_TO_A_BEEPER"),
  otherCourse("function", "NO_BEEPERS_PRESENT", "NOT NEXT_TO_A_BEEPER"),
  otherCourse("function", "BEEPERS_IN_BAG CARRIES_OBJECT", "ANY_BEEPERS_IN_BEEPER_BAG"),
  otherCourse("function", "WALL_IN_FRONT FRONT_IS_BLOCKED", "NOT FRONT_IS_CLEAR"),
  otherCourse("function", "WALL_ON_RIGHT RIGHT_IS_BLOCKED", "NOT RIGHT_IS_CLEAR"),
  otherCourse("function", "LEFT_IS_BLOCKED", "NOT LEFT_IS_CLEAR"),
  otherCourse("function", "IS_FACING_NORTH", "FACING_NORTH"),
];

/** Gives the statements and functions of RUR-PLE, which drive this robot. */
export function robotExtension(robot: Robot): BundledExtension {
  const statements = ACTIONS.map(({ name, summary, example = name, run }) => ({
    name,
    help: { syntax: name, summary, example },
    endsRun: name === TURN_OFF,
    run(): void {
      robot.wasUsed = true;
      robot.actions++;
      run(robot);
    },
  }));
  const functions = SENSORS.map(({ name, summary, needsSpaces = false, run }) => ({
    name,
    needsSpaces,
    help: {
      syntax: name,
      summary: `Is true if ${summary}.`,
      example: `MOVE: IF ${name} THEN PRINT "yes" ELSE PRINT "no"`,
    },
    run(): boolean {
      robot.wasUsed = true;
      return run(robot);
    },
  }));
  return { statements, functions, foreign: OTHER_COURSES };
}
