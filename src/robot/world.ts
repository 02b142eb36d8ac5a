import { NUMBER_TYPES } from "../language/numbers.js";
import { type Bounds, describeBounds } from "../text/bounds.js";
import type { Diagnostic } from "../text/diagnostic.js";
import { LIMITS } from "../text/limits.js";
import { counted, withCommas } from "../text/wording.js";

/** Each heading is one left turn from the one before it. */
export const HEADINGS = ["E", "N", "W", "S"] as const;
export type Heading = (typeof HEADINGS)[number];

export const COMPASS: Readonly<Record<Heading, { readonly name: string; readonly dx: number; readonly dy: number }>> = {
  E: { name: "east", dx: 1, dy: 0 },
  N: { name: "north", dx: 0, dy: 1 },
  W: { name: "west", dx: -1, dy: 0 },
  S: { name: "south", dx: 0, dy: -1 },
};

/** A corner, counted from 1, or a place in doubled coordinates, where corner (x, y) is (2x-1, 2y-1). */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface RobotState extends Point {
  readonly heading: Heading;
  readonly bag: number;
}

/** Walls and beepers are stored under the key of their place, which `keyOf` gives. */
export interface World {
  readonly avenues: number;
  readonly streets: number;
  readonly robot: RobotState;
  /** Walls are in doubled coordinates. The border need not be listed. */
  readonly walls: ReadonlySet<number>;
  readonly beepers: ReadonlyMap<number, number>;
}

export type Size = Pick<World, "avenues" | "streets">;

/** A goal names a corner. It may add a heading, and only with a heading may it add a bag. */
export type RobotGoal = Point & Partial<RobotState>;

/** What must hold when the robot turns itself off. Whatever is left out is free. */
export interface Goal {
  readonly robot?: RobotGoal | undefined;
  readonly beepers?: ReadonlyMap<number, number> | undefined;
  /** The keys of the corners that the robot must never enter. */
  readonly avoid?: ReadonlySet<number> | undefined;
  /** The corners in `avoid` that the robot's sensors take for walls, as they do water in Reeborg's World. */
  readonly detectable?: ReadonlySet<number> | undefined;
}

/** A named world with its goal. */
export interface Task {
  readonly name: string;
  readonly world: World;
  readonly goal: Goal;
}

/** A world's file, with its goal. */
export interface WorldFile {
  readonly name: string;
  /** Whether the seed matters. */
  readonly isRandom: boolean;
  /** What the user should know of how it was read. */
  readonly remarks: readonly Diagnostic[];
  /** If the world has no goal, this is the path of the file that would hold one. */
  readonly missingGoal?: string | undefined;
  draw(seed: number): Task;
}

export function fixedWorldFile(task: Task, remarks: readonly Diagnostic[] = [], missingGoal?: string): WorldFile {
  return { name: task.name, isRandom: false, remarks, missingGoal, draw: () => task };
}

export const asksAnything = ({ robot, beepers, avoid }: Goal): boolean => Boolean(robot || beepers || avoid?.size);

export const SIDES: Bounds = { min: 1, max: LIMITS.worldSide };
export const SIDE_OUT_OF_BOUNDS: string = `a world has from 1 avenue and street up to the limit of ${withCommas(SIDES.max)} of each`;

/** How many beepers the bag or one corner may hold. A bag may also hold `Infinity`, and then never changes. */
export const BEEPER_COUNTS: Bounds = { min: 0, max: NUMBER_TYPES.long.max };

export const COUNT_OUT_OF_BOUNDS: string = `a number of beepers runs from ${describeBounds(BEEPER_COUNTS)}`;

/** The most avenues or streets, and the most beepers in one place. */
export const WORLD_LIMITS: { readonly side: number; readonly beepers: number } = {
  side: SIDES.max,
  beepers: BEEPER_COUNTS.max,
};

/** How a `.wld` writes a bag of `Infinity`. */
export const INFINITE = "infinite";

export const DEFAULT_ROBOT: RobotState = { x: 1, y: 1, heading: "E", bag: 0 };
export const EMPTY_WORLD: World = {
  avenues: 10,
  streets: 10,
  robot: DEFAULT_ROBOT,
  walls: new Set(),
  beepers: new Map(),
};

const KEY_BASE = 2 * LIMITS.worldSide + 1;

export const keyOf = ({ x, y }: Point): number => x * KEY_BASE + y;
export const pointOf = (key: number): Point => ({ x: Math.floor(key / KEY_BASE), y: key % KEY_BASE });

export function turned(heading: Heading, leftTurns: number): Heading {
  return HEADINGS[(HEADINGS.indexOf(heading) + leftTurns) % HEADINGS.length] as Heading;
}

export function neighbour({ x, y }: Point, heading: Heading): Point {
  return { x: x + COMPASS[heading].dx, y: y + COMPASS[heading].dy };
}

/** The key of the place between a corner and its neighbour, where a wall or the track may be. */
export function edgeKey({ x, y }: Point, heading: Heading): number {
  return keyOf(neighbour({ x: 2 * x - 1, y: 2 * y - 1 }, heading));
}

export function isInside({ x, y }: Point, { avenues, streets }: Size): boolean {
  return x >= 1 && x <= avenues && y >= 1 && y <= streets;
}

export function isClear(world: World, corner: Point, heading: Heading): boolean {
  return isInside(neighbour(corner, heading), world) && !world.walls.has(edgeKey(corner, heading));
}

export const describePoint = ({ x, y }: Point): string => `(${x}, ${y})`;

export const describeOutside = (place: Point, { avenues, streets }: Size): string =>
  `${describePoint(place)} is outside the world, which is ${avenues} by ${streets}`;

export function describePose(robot: RobotState): string {
  return `at ${describePoint(robot)}, facing ${COMPASS[robot.heading].name}`;
}

export const describeBag = (bag: number): string => (bag === Infinity ? `${INFINITE} beepers` : counted(bag, "beeper"));

export function describeRobot(robot: RobotState): string {
  return `Reeborg is ${describePose(robot)}, with ${describeBag(robot.bag)} in its bag.`;
}

export class WorldError extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.message);
  }
}
