// Reads the JSON of Reeborg's World, which holds its own goal, and tells such a world from other JSON.
import { describeBounds } from "../../text/bounds.js";
import type { Diagnostic } from "../../text/diagnostic.js";
import { listed, quoted } from "../../text/wording.js";
import { Random } from "../../vm/devices/random.js";
import * as W from "../world.js";
import { type Json, readJson } from "./json.js";
import { WldScanner } from "./wld-scanner.js";

/** Older worlds have the longer names. */
const SCRIPTS = ["onload", "pre", "post", "pre_code", "post_code"];
const DETECTABLE_TILES = ["water", "bricks", "fire"];
const FATAL_TILES = ["mud", ...DETECTABLE_TILES];
/** An orientation counts left turns from east, and -1 is a random one. */
const ORIENTATIONS = { min: -1, max: W.HEADINGS.length - 1 };
const BAD_ORIENTATION = "an orientation is 0 for east, 1 for north, 2 for west or 3 for south";
const A_COUNT = `a number from ${describeBounds(W.BEEPER_COUNTS)}`;
const CORNER_KEY = /^ *(-?\d+) *, *(-?\d+) *$/;

/** A world that uses one of these keys is refused. Each has the words for what it would need. */
const UNSUPPORTED = {
  obstacles: "obstacles",
  solid_objects: "obstacles",
  top_tiles: "obstacles",
  pushables: "objects to push",
  bridge: "bridges",
};
const UNSUPPORTED_IN_GOAL = { walls: "walls to build", pushables: UNSUPPORTED.pushables };

function refuse(json: Json, need: string): never {
  return json.fail(`this world needs ${need}, which Tiny BASIC's robot does not have`);
}

function refuseAny(json: Json, needs: Readonly<Record<string, string>>): void {
  for (const [key, need] of Object.entries(needs)) if (json.member(key).isFilled) refuse(json.member(key), need);
}

function sizeOf(top: Json): W.Size {
  const side = (key: string): number | undefined => top.members.get(key)?.integer(W.SIDES, W.SIDE_OUT_OF_BOUNDS);
  return { avenues: side("cols") ?? 14, streets: side("rows") ?? 12 };
}

/** Gives what a table such as `walls` holds for each corner. */
function cellsOf(table: Json): { corner: W.Point; content: Json }[] {
  return [...table.members].map(([key, content]) => {
    const [, x, y] = CORNER_KEY.exec(key) ?? content.fail(`expected a corner such as "3,1", but found ${quoted(key)}`);
    return { corner: { x: Number(x), y: Number(y) }, content };
  });
}

/** Reads a list of names, or one name alone as older worlds have it. */
function namesIn(json: Json): string[] {
  if (typeof json.value === "string") return [json.value];
  const fault = "expected a name in double quotes";
  return json.items.map((item) => (typeof item.value === "string" ? item.value : item.fail(fault)));
}

/** Reads a world and its goal for one seed. Choices are drawn in the order of reading, so that order must not change. */
function drawTask(name: string, top: Json, seed: number): { task: W.Task; isRandom: boolean } {
  const size = sizeOf(top);
  const random = new Random(seed);
  let isRandom = false;
  /** The one kind of object that becomes beepers. */
  let beeperKind: string | undefined;

  function below(count: number): number {
    isRandom ||= count > 1;
    return random.below(count);
  }

  const pick = <Item>(items: readonly Item[]): Item => items[below(items.length)] as Item;
  const inside = (json: Json, corner: W.Point): W.Point =>
    W.isInside(corner, size) ? corner : json.fail(W.describeOutside(corner, size));

  /** Reads a number, or draws one from a range such as "0-3". */
  function drawCount(json: Json): number {
    const message = `expected ${A_COUNT}, or a range of them such as "0-3"`;
    const ends = (typeof json.value === "string" && /^(\d+) *- *(\d+)$/.exec(json.value)?.slice(1)) || [json.value];
    const [min = 0, max = min] = ends.map((end) => json.integer(W.BEEPER_COUNTS, message, end));
    if (min > max) json.fail(message);
    // `below` takes a count under 2^31, which only the very widest range exceeds, and by one.
    return min === max ? min : min + below(Math.min(max - min + 1, W.BEEPER_COUNTS.max));
  }

  /** Reads the possible corners, or else any fixed one. Each is either `{"x": 1, "y": 2}` or `[1, 2]`. */
  function corners({ items }: Json, fixed: Json | undefined): W.Point[] {
    const message = "expected a corner, with whole numbers for x and y";
    return (items.length === 0 && fixed?.isFilled ? [fixed] : items).map((json) => {
      const [x, y] = json.value instanceof Map ? [json.member("x"), json.member("y")] : json.items;
      const read = (part = json): number => part.integer({ min: -Infinity, max: Infinity }, message);
      return inside(json, { x: read(x), y: read(y) });
    });
  }

  /** Gives the count in a table such as `{"carrot": 2}`, or undefined if the table holds no objects. */
  function countIn(objects: Json): Json | undefined {
    const counts = [...objects.members].filter(([, { value }]) => value !== 0 && value !== "0");
    for (const [kind, count] of counts) {
      beeperKind ??= kind;
      if (kind !== beeperKind) refuse(count, `several kinds of object (${quoted(beeperKind)} and ${quoted(kind)})`);
    }
    return counts[0]?.[1];
  }

  function piles(table: Json, read: (count: Json) => number): Map<number, number> {
    const counts = new Map<number, number>();
    for (const { corner, content } of cellsOf(table)) {
      const count = countIn(content);
      if (count) counts.set(W.keyOf(inside(content, corner)), read(count));
    }
    return new Map([...counts].filter(([, count]) => count > 0));
  }

  function drawRobot([robot, second]: readonly Json[]): W.RobotState {
    if (second) refuse(second, "several robots");
    const members = robot?.members ?? new Map<string, Json>();
    const position = members.has("x") || members.has("y") ? robot : undefined;
    const starts = robot ? corners(robot.member("possible_initial_positions"), position) : [];
    const orientation = members.get("_orientation") ?? members.get("orientation");
    const turns = orientation?.integer(ORIENTATIONS, BAD_ORIENTATION) ?? 0;
    const count = robot && countIn(robot.member("objects"));
    const { x, y } = pick(starts.length > 0 ? starts : [W.DEFAULT_ROBOT]);
    const heading = pick(turns < 0 ? W.HEADINGS : [W.turned("E", turns)]);
    return { x, y, heading, bag: !count ? 0 : count.value === "infinite" ? Infinity : drawCount(count) };
  }

  /** Lists each wall or tile. A world that was made smaller in the editor keeps some beyond its border. */
  function scenery(key: string): { corner: W.Point; content: Json; name: string }[] {
    const cells = cellsOf(top.member(key)).filter(({ corner }) => W.isInside(corner, size));
    return cells.flatMap((cell) => namesIn(cell.content).map((name) => ({ ...cell, name })));
  }

  function cornersTiledWith(kinds: readonly string[]): Set<number> | undefined {
    const keys = scenery("tiles").flatMap(({ corner, name }) => (kinds.includes(name) ? W.keyOf(corner) : []));
    return keys.length > 0 ? new Set(keys) : undefined;
  }

  const wanted = top.member("goal");
  refuseAny(top, UNSUPPORTED);
  refuseAny(wanted, UNSUPPORTED_IN_GOAL);
  for (const { content, name } of scenery("tiles")) if (name === "ice") refuse(content, "ice to slide on");
  const robot = drawRobot(top.member("robots").items);
  const walls = scenery("walls").map(({ corner, content, name }) => {
    const heading = W.HEADINGS.find((known) => W.COMPASS[known].name === name);
    return W.edgeKey(corner, heading ?? content.fail(`expected "east" or "north", but found ${quoted(name)}`));
  });
  const beepers = piles(top.member("objects"), (count) =>
    count.value === "infinite" ? refuse(count, "an infinite pile") : drawCount(count),
  );
  const all = [...beepers.values()].reduce((sum, count) => Math.min(sum + count, W.BEEPER_COUNTS.max), 0);
  const finalCount = (count: Json): number =>
    count.value === "all" ? all : count.integer(W.BEEPER_COUNTS, `expected "all" or ${A_COUNT}`);
  const ends = corners(wanted.member("possible_final_positions"), wanted.member("position"));
  const goal = {
    robot: ends.length > 0 ? pick(ends) : undefined,
    beepers: wanted.members.has("objects") ? piles(wanted.member("objects"), finalCount) : undefined,
    avoid: cornersTiledWith(FATAL_TILES),
    detectable: cornersTiledWith(DETECTABLE_TILES),
  };
  return { task: { name, world: { ...size, robot, walls: new Set(walls), beepers }, goal }, isRandom };
}

const SIDE_KEYS = ["rows", "cols"];
/** The keys of what a world holds, each with the keys that only a world would have within it. */
const CONTENTS: ReadonlyMap<string, RegExp> = new Map([
  ["robots", /^(?:x|y|_?orientation|objects|possible_initial_positions)$/],
  ["walls", CORNER_KEY],
  ["objects", CORNER_KEY],
  ["tiles", CORNER_KEY],
  ["goal", /^(?:position|objects|walls|possible_final_positions)$/],
]);
const DRAWN_KEYS = [...SIDE_KEYS, ...CONTENTS.keys()];
/** Nothing is drawn from these keys, but no other kind of JSON is likely to have them. */
const OTHER_KEYS = ["onload", "small_tiles"];
const IDENTIFYING_KEYS = [...DRAWN_KEYS, ...OTHER_KEYS];
const IDENTIFYING_MEMBER = new RegExp(
  `"(?:${[...CONTENTS.keys(), ...OTHER_KEYS].join("|")})"\\s*:|"(?:${SIDE_KEYS.join("|")})"\\s*:\\s*"?-?\\d`,
);

function hasKey({ value }: Json, pattern: RegExp | undefined): boolean {
  if (Array.isArray(value)) return value.some((item) => hasKey(item, pattern));
  return value instanceof Map && [...value.keys()].some((key) => pattern?.test(key));
}

const isEmptyList = (json: Json): boolean => Array.isArray(json.value) && !json.isFilled;
const showsWorld = ([key, json]: [string, Json]): boolean =>
  OTHER_KEYS.includes(key) || hasKey(json, CONTENTS.get(key)) || (key === "robots" && isEmptyList(json));
const isSizeOrEmpty = ([key, json]: [string, Json]): boolean =>
  SIDE_KEYS.includes(key) ? typeof json.value !== "object" : CONTENTS.has(key) && !json.isFilled;

/** Tells a world, even a faulty one, from other JSON. Text that cannot be parsed is judged by its keys alone. */
export function mayBeReeborgsWorld(text: string): boolean {
  if (!IDENTIFYING_MEMBER.test(text)) return false;
  try {
    const { value } = readJson(new WldScanner(text, ""));
    // A size alone could be a table's, so it makes a world only if the file holds nothing else.
    return value instanceof Map && ([...value].some(showsWorld) || [...value].every(isSizeOrEmpty));
  } catch (thrown) {
    if (thrown instanceof W.WorldError) return true;
    throw thrown;
  }
}

/** Writes only the members that a world is drawn from. Others, such as `editor`, may hold a solution. */
export function bareReeborgsWorld(text: string): string {
  const members = [...readJson(new WldScanner(text, "")).members];
  return JSON.stringify(Object.fromEntries(members.filter(([key]) => DRAWN_KEYS.includes(key))));
}

/** Throws a WorldError. */
export function readReeborgsWorld(name: string, text: string): W.WorldFile {
  const scanner = new WldScanner(text, name);
  const top = readJson(scanner);
  if (top.value === null || (top.members.size > 0 && !IDENTIFYING_KEYS.some((key) => top.members.has(key))))
    top.fail(`this is not from Reeborg's World: it has none of ${listed(IDENTIFYING_KEYS)}`);
  const { task, isRandom } = drawTask(name, top, 0);
  const remarks: Diagnostic[] = [];
  const warn = ({ at }: Json, message: string): number => remarks.push(scanner.diagnose("warning", at, message));
  const scripts = SCRIPTS.filter((key) => top.member(key).isFilled);
  const notRun = `the world's script (${listed(scripts)}) was not run, so whatever it adds or checks is missing`;
  if (scripts[0]) warn(top.member(scripts[0]), notRun);
  if (top.member("robots").items.length === 0)
    warn(top, `the world has no robot, so Reeborg starts ${W.describePose(W.DEFAULT_ROBOT)}`);
  const draw = (seed: number): W.Task => (isRandom ? drawTask(name, top, seed).task : task);
  return { name, isRandom, remarks, missingGoal: W.asksAnything(task.goal) ? undefined : name, draw };
}
