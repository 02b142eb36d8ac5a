// Parses JSON with the place of each value, checks values as Reeborg's World writes them, and tells a world from
// other JSON.
import { type Bounds, describeBounds, isWithin } from "../../text/bounds.js";
import { LIMITS } from "../../text/limits.js";
import { quoted, withCommas } from "../../text/wording.js";
import * as W from "../world.js";
import { type Located, WldScanner } from "./wld-scanner.js";

/** A JSON value with its place, which `JSON.parse` does not keep. An object's member is placed at its key. */
export type Json = Located<null | boolean | number | string | Json[] | Map<string, Json>>;

/** A string ends at the first quote that follows an even number of backslashes. */
const STRING = /"[^\r\n]*?(?<!\\)(?:\\\\)*"/y;
const SCALAR = new RegExp(`${STRING.source}|(?:true|false|null|-?\\d+(?:\\.\\d+)?(?:[eE][+-]?\\d+)?)(?![\\w.])`, "y");

/** Reads the whole of the scanner's text. Like a `.wld`, it may have `#` comments and a comma after a last item. */
export function readJson(scanner: WldScanner): Json {
  let values = 0;

  function readScalar(pattern: RegExp, what: string): null | boolean | number | string {
    const { value, at } = scanner.match(pattern, what);
    try {
      return JSON.parse(value);
    } catch {
      const why = value.startsWith('"')
        ? "this text has a control character or an unknown escape"
        : "a number cannot start with 0";
      return scanner.fail(at, why);
    }
  }

  function readValue(depth: number, at: number = scanner.at): Json {
    if (depth > LIMITS.nesting) scanner.fail(at, `this is nested deeper than the limit of ${LIMITS.nesting}`);
    if (++values > LIMITS.jsonValues)
      scanner.fail(at, `the file has more values than the limit of ${withCommas(LIMITS.jsonValues)}`);
    if (scanner.accept("[")) return { value: scanner.items("]", () => readValue(depth + 1)), at };
    if (!scanner.accept("{")) return { value: readScalar(SCALAR, "a JSON value"), at };
    const members = scanner.items("}", (): [string, Json] => {
      const keyAt = scanner.at;
      const key = String(readScalar(STRING, "a name in double quotes"));
      if (!scanner.accept(":")) scanner.expected('":"');
      return [key, readValue(depth + 1, keyAt)];
    });
    return { value: new Map(members), at };
  }

  const json = readValue(0);
  if (!scanner.isAtEnd) scanner.expected("the end of the file");
  return json;
}

export type Members = ReadonlyMap<string, Json>;

/** What a table such as `walls` holds for one corner. */
export interface Cell {
  readonly corner: W.Point;
  readonly content: Json;
}

const CORNER_KEY = /^ *(-?\d+) *, *(-?\d+) *$/;

/** Whether a value holds anything. The editor leaves empty tables and scripts behind. */
export function isFilled(json: Json | undefined): json is Json {
  const value = json?.value;
  if (value instanceof Map) return [...value.values()].some(isFilled);
  if (Array.isArray(value)) return value.some(isFilled);
  return typeof value === "string" ? value.trim() !== "" : Boolean(value);
}

/** Reads the kinds of value that Reeborg's World has. A value of the wrong kind throws a WorldError at its place. */
export class JsonValues {
  constructor(private readonly scanner: WldScanner) {}

  fail({ at }: Json, message: string): never {
    return this.scanner.fail(at, message);
  }

  refuse(json: Json, need: string): never {
    return this.fail(json, `this world needs ${need}, which Tiny BASIC's robot does not have`);
  }

  members(json: Json | undefined): Members {
    if (!json || json.value === null) return new Map();
    return json.value instanceof Map ? json.value : this.fail(json, "expected an object, in { and }");
  }

  items(json: Json | undefined): readonly Json[] {
    if (!json || json.value === null) return [];
    return Array.isArray(json.value) ? json.value : this.fail(json, "expected a list, in [ and ]");
  }

  /** Reads a list of names, or one name alone as older worlds have it. */
  names(json: Json): string[] {
    const items = typeof json.value === "string" ? [json] : this.items(json);
    return items.map((item) =>
      typeof item.value === "string" ? item.value : this.fail(item, "expected a name in double quotes"),
    );
  }

  integer(json: Json, bounds: Bounds, message: string): number {
    const value = typeof json.value === "string" && /^\d+$/.test(json.value) ? Number(json.value) : json.value;
    if (typeof value === "number" && Number.isInteger(value) && isWithin(value, bounds)) return value;
    return this.fail(json, message);
  }

  /** Reads a number, or a range such as "0-3". */
  count(json: Json): Bounds {
    const message = `expected a number from ${describeBounds(W.BEEPER_COUNTS)}, or a range of them such as "0-3"`;
    const ends = (typeof json.value === "string" && /^(\d+) *- *(\d+)$/.exec(json.value)?.slice(1)) || [json.value];
    const [min = 0, max = min] = ends.map((value) => this.integer({ ...json, value }, W.BEEPER_COUNTS, message));
    return min <= max ? { min, max } : this.fail(json, message);
  }

  inside(json: Json, corner: W.Point, size: W.Size): W.Point {
    return W.isInside(corner, size) ? corner : this.fail(json, W.describeOutside(corner, size));
  }

  /** Reads either `{"x": 1, "y": 2}` or `[1, 2]`. */
  corner(json: Json, size: W.Size): W.Point {
    const message = "expected a corner, with whole numbers for x and y";
    const [x, y] = json.value instanceof Map ? [json.value.get("x"), json.value.get("y")] : this.items(json);
    if (!x || !y) return this.fail(json, message);
    const any = { min: -Infinity, max: Infinity };
    return this.inside(json, { x: this.integer(x, any, message), y: this.integer(y, any, message) }, size);
  }

  cells(json: Json | undefined): Cell[] {
    return [...this.members(json)].map(([key, content]) => {
      const [, x, y] =
        CORNER_KEY.exec(key) ?? this.fail(content, `expected a corner such as "3,1", but found ${quoted(key)}`);
      return { corner: { x: Number(x), y: Number(y) }, content };
    });
  }
}

const SIDE_KEYS = ["rows", "cols"];
const ROBOT_KEY = /^(?:x|y|_?orientation|objects|possible_initial_positions)$/;
const GOAL_KEY = /^(?:position|objects|walls|possible_final_positions)$/;

const hasKey = ({ value }: Json, pattern: RegExp): boolean =>
  value instanceof Map && [...value.keys()].some((key) => pattern.test(key));

const hasCorners = (json: Json): boolean => hasKey(json, CORNER_KEY);

/** A robot with no list around it still marks a world, so that the mistake is reported. */
const hasRobots = (json: Json): boolean =>
  Array.isArray(json.value)
    ? !isFilled(json) || json.value.some((robot) => hasKey(robot, ROBOT_KEY))
    : hasKey(json, ROBOT_KEY);

/** The keys of what a world holds, each with a test for a value that only a world would give it. */
const CONTENTS: ReadonlyMap<string, (json: Json) => boolean> = new Map([
  ["robots", hasRobots],
  ["walls", hasCorners],
  ["objects", hasCorners],
  ["tiles", hasCorners],
  ["goal", (json) => hasKey(json, GOAL_KEY)],
]);

/** The keys that a world of Reeborg's World is drawn from. Others, such as `editor`, may hold a solution. */
export const KEYS_OF_WORLDS: readonly string[] = [...SIDE_KEYS, ...CONTENTS.keys()];

/** Keys that are not drawn from, but that no other kind of JSON is likely to have. */
const OTHER_KEYS = ["onload", "small_tiles"];

/** A world has at least one of these. */
export const IDENTIFYING_KEYS: readonly string[] = [...KEYS_OF_WORLDS, ...OTHER_KEYS];

const IDENTIFYING_MEMBER = new RegExp(
  `"(?:${[...CONTENTS.keys(), ...OTHER_KEYS].join("|")})"\\s*:|"(?:${SIDE_KEYS.join("|")})"\\s*:\\s*"?-?\\d`,
);

/** A size alone could be a table's, so it makes a world only if the file holds nothing else. */
function isWorld({ value }: Json): boolean {
  if (!(value instanceof Map)) return false;
  const members = [...value];
  return (
    members.some(([key, json]) => OTHER_KEYS.includes(key) || CONTENTS.get(key)?.(json)) ||
    members.every(([key, json]) =>
      SIDE_KEYS.includes(key) ? typeof json.value !== "object" : CONTENTS.has(key) && !isFilled(json),
    )
  );
}

/** Tells a world, even a faulty one, from other JSON. Text that cannot be parsed is judged by its keys alone. */
export function mayBeReeborgsWorld(text: string): boolean {
  if (!IDENTIFYING_MEMBER.test(text)) return false;
  try {
    return isWorld(readJson(new WldScanner(text, "")));
  } catch (thrown) {
    if (thrown instanceof W.WorldError) return true;
    throw thrown;
  }
}
