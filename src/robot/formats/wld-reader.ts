import { type Bounds, isWithin } from "../../text/bounds.js";
import type { Diagnostic } from "../../text/diagnostic.js";
import { didYouMean } from "../../text/spelling.js";
import { listed, quoted } from "../../text/wording.js";
import * as W from "../world.js";
import { type Located, WldScanner } from "./wld-scanner.js";

/** A file's settings, before they are checked against the world's size. */
interface Settings {
  avenues?: number;
  streets?: number;
  robot?: Located<W.RobotGoal>;
  walls?: Located<W.Point>[];
  beepers?: Located<W.Point & { readonly count: number }>[];
  avoid?: Located<W.Point>[];
  detectable?: Located<W.Point>[];
}

function readWithin(scanner: WldScanner, what: string, bounds: Bounds, outside: string): number {
  const { at } = scanner;
  const value = scanner.integer(what);
  return isWithin(value, bounds) ? value : scanner.fail(at, outside);
}

const readSide = (scanner: WldScanner): number => readWithin(scanner, "a whole number", W.SIDES, W.SIDE_OUT_OF_BOUNDS);
const readCount = (scanner: WldScanner): number =>
  readWithin(scanner, "a number of beepers", W.BEEPER_COUNTS, W.COUNT_OUT_OF_BOUNDS);

function readCoordinates(scanner: WldScanner, hasMore: (mayEnd: boolean) => boolean): W.Point {
  const x = scanner.integer("a whole number");
  hasMore(false);
  return { x, y: scanner.integer("a whole number") };
}

const ROBOT_SHAPE = "(avenue, street, heading, beepers)";
const QUOTED_HEADING = /u?(?:'[ENWS]'|"[ENWS]"|[‘“][ENWS][’”])/iy;

/** A goal may leave out the robot's bag, or both its heading and its bag. */
function readRobot(scanner: WldScanner, isGoal: boolean): Located<W.RobotGoal> {
  return scanner.tuple(ROBOT_SHAPE, (hasMore) => {
    const corner = readCoordinates(scanner, hasMore);
    if (!hasMore(isGoal)) return corner;
    const { value } = scanner.match(QUOTED_HEADING, "a heading, one of 'N', 'E', 'S' and 'W'");
    const pose = { ...corner, heading: value.slice(-2, -1).toUpperCase() as W.Heading };
    return hasMore(isGoal) ? { ...pose, bag: scanner.accept(W.INFINITE) ? Infinity : readCount(scanner) } : pose;
  });
}

function readPlaces(scanner: WldScanner, kind: string, example: string): Located<W.Point>[] {
  return scanner.items(scanner.open(`"[" and a list of ${kind}s`), () =>
    scanner.tuple(`a ${kind} such as ${example}`, (hasMore) => readCoordinates(scanner, hasMore)),
  );
}

function readBeepers(scanner: WldScanner): Settings["beepers"] {
  if (!scanner.accept("{")) scanner.expected('"{" and the beepers, such as {(2, 1): 1}');
  return scanner.items("}", () => {
    const { value, at } = scanner.tuple("a corner such as (2, 1)", (hasMore) => readCoordinates(scanner, hasMore));
    if (!scanner.accept(":")) scanner.expected('":" and a number of beepers');
    return { at, value: { x: value.x, y: value.y, count: readCount(scanner) } };
  });
}

type Readers = { readonly [Key in keyof Settings]: (scanner: WldScanner) => Settings[Key] };

const WORLD_READERS: Readers = {
  avenues: readSide,
  streets: readSide,
  robot: (scanner) => readRobot(scanner, false),
  walls: (scanner) => readPlaces(scanner, "wall", "(4, 1)"),
  beepers: readBeepers,
};

const GOAL_READERS: Readers = {
  robot: (scanner) => readRobot(scanner, true),
  beepers: readBeepers,
  avoid: (scanner) => readPlaces(scanner, "corner", "(3, 2)"),
  detectable: (scanner) => readPlaces(scanner, "corner", "(3, 2)"),
};

/** The line that ends a world's settings and starts those of its goal. */
export const GOAL_HEADING = "[goal]";
const HEADING = /\[[ \t]*goal[ \t]*\]/iy;

/** Says what to do about a name that is not among the `keys` of its part of the file. */
function adviceOn(name: string, keys: readonly string[]): string {
  if (Object.hasOwn(GOAL_READERS, name.toLowerCase())) return `; it belongs in the goal, below a line ${GOAL_HEADING}`;
  if (Object.hasOwn(WORLD_READERS, name.toLowerCase())) return `; it belongs above the line ${GOAL_HEADING}`;
  return didYouMean(name, keys) || `; those are ${listed(keys)}`;
}

/** Reads up to the end of the text, or up to a heading. */
function readSettings(scanner: WldScanner, kind: "world" | "goal", readers: Readers): Settings {
  const keys = Object.keys(readers) as (keyof Settings)[];
  const settings: Settings = {};
  while (!scanner.isAtEnd && !scanner.isAt(HEADING)) {
    const { value, at } = scanner.match(/[A-Za-z_]\w*/y, listed(keys, "or"));
    const key = keys.find((known) => known === value.toLowerCase());
    if (!key) scanner.fail(at, `${quoted(value)} is not a part of a ${kind}${adviceOn(value, keys)}`);
    if (key in settings) scanner.fail(at, `${key} is given twice`);
    if (!scanner.accept("=")) scanner.expected('"="');
    Object.assign(settings, { [key]: readers[key]?.(scanner) });
    scanner.accept(";");
  }
  return settings;
}

function keyInside(size: W.Size, what: string, { value, at }: Located<W.Point>, scanner: WldScanner): number {
  return W.isInside(value, size) ? W.keyOf(value) : scanner.fail(at, `${what} at ${W.describeOutside(value, size)}`);
}

function placeIn(size: W.Size, settings: Settings, scanner: WldScanner): W.World {
  const { avenues, streets } = size;
  if (settings.robot) keyInside(size, "the robot", settings.robot, scanner);
  const walls = new Set<number>();
  for (const { value, at } of settings.walls ?? []) {
    const { x, y } = value;
    if (x < 0 || y < 0 || x > 2 * avenues || y > 2 * streets)
      scanner.fail(at, `the wall at ${W.describeOutside(value, size)}`);
    if ((x + y) % 2 === 0)
      scanner.fail(at, `${W.describePoint(value)} is no wall: one number must be odd and the other even`);
    walls.add(W.keyOf(value));
  }
  const piles = new Map<number, number>();
  for (const pile of settings.beepers ?? []) {
    const key = keyInside(size, "the beeper", pile, scanner);
    if (piles.has(key)) scanner.fail(pile.at, `the beepers at ${W.describePoint(pile.value)} are given twice`);
    piles.set(key, pile.value.count);
  }
  const beepers = new Map([...piles].filter(([, count]) => count > 0));
  return { avenues, streets, robot: { ...W.DEFAULT_ROBOT, ...settings.robot?.value }, walls, beepers };
}

function scanGoal(scanner: WldScanner, size: W.Size, readers: Readers): W.Goal {
  const settings = readSettings(scanner, "goal", readers);
  if (!scanner.isAtEnd) scanner.fail(scanner.at, `${GOAL_HEADING} may come only once, and only in a world's own file`);
  const { robot, beepers, avoid, detectable } = settings;
  const placed = placeIn(size, settings, scanner);
  const keyOf = (corner: Located<W.Point>): number => keyInside(size, "the corner to avoid", corner, scanner);
  return {
    robot: robot?.value,
    beepers: beepers && placed.beepers,
    // A detectable corner is one to avoid, whether or not `avoid` lists it too.
    avoid: (avoid ?? detectable) && new Set([...(avoid ?? []), ...(detectable ?? [])].map(keyOf)),
    detectable: detectable && new Set(detectable.map(keyOf)),
  };
}

/** Only a file that holds its own goal has `warnAtGoal`, which makes a warning that points at that goal. */
type Wld = Pick<W.Task, "world" | "goal"> & { warnAtGoal?(message: string): Diagnostic };

/** Reads a RUR-PLE world, and any goal that follows it. Throws a WorldError. */
export function readWld(text: string, file: string): Wld {
  const scanner = new WldScanner(text, file);
  const settings = readSettings(scanner, "world", WORLD_READERS);
  const side = (key: keyof W.Size): number =>
    settings[key] ?? scanner.fail(0, `a world needs its size, and this has no line such as "${key} = 10"`);
  const world = placeIn({ avenues: side("avenues"), streets: side("streets") }, settings, scanner);
  if (scanner.isAtEnd) return { world, goal: {} };
  const { at } = scanner.match(HEADING, GOAL_HEADING);
  const goal = scanGoal(scanner, world, GOAL_READERS);
  return { world, goal, warnAtGoal: (message) => scanner.diagnose("warning", at, message) };
}

/** Reads a goal's own file, which may be a saved world: its size and walls are ignored. Throws a WorldError. */
export const readGoal = (text: string, file: string, size: W.Size): W.Goal =>
  scanGoal(new WldScanner(text, file), size, { ...WORLD_READERS, ...GOAL_READERS });
