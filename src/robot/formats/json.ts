// Parses JSON with the place of each value, which `JSON.parse` does not keep.
import { type Bounds, isWithin } from "../../text/bounds.js";
import { LIMITS } from "../../text/limits.js";
import { withCommas } from "../../text/wording.js";
import type { WldScanner } from "./wld-scanner.js";

type Scalar = null | boolean | number | string;

/** A value at its place, which for an object's member is its key. Reading it as the wrong kind throws a WorldError. */
export class Json {
  constructor(
    private readonly scanner: WldScanner,
    readonly at: number,
    readonly value?: Scalar | Json[] | Map<string, Json>,
  ) {}

  fail(message: string): never {
    return this.scanner.fail(this.at, message);
  }

  /** Whether it holds anything but empty objects, lists and texts. */
  get isFilled(): boolean {
    const { value } = this;
    if (value && typeof value === "object") return [...value.values()].some((part) => part.isFilled);
    return typeof value === "string" ? value.trim() !== "" : Boolean(value);
  }

  get items(): readonly Json[] {
    const value = this.value ?? [];
    return Array.isArray(value) ? value : this.fail("expected a list, in [ and ]");
  }

  get members(): ReadonlyMap<string, Json> {
    const value = this.value ?? new Map<string, Json>();
    return value instanceof Map ? value : this.fail("expected an object, in { and }");
  }

  /** A member that is missing has no value, and so no items or members of its own. */
  member(key: string): Json {
    return this.members.get(key) ?? new Json(this.scanner, this.at);
  }

  /** Reads a whole number, which may be in quotes. `written` may be one part of the value. */
  integer(bounds: Bounds, message: string, written: unknown = this.value): number {
    const value = typeof written === "string" && /^\d+$/.test(written) ? Number(written) : written;
    return typeof value === "number" && Number.isInteger(value) && isWithin(value, bounds) ? value : this.fail(message);
  }

  toJSON(): unknown {
    return this.value instanceof Map ? Object.fromEntries(this.value) : this.value;
  }
}

/** A string ends at the first quote that follows an even number of backslashes. */
const STRING = /"[^\r\n]*?(?<!\\)(?:\\\\)*"/y;
const SCALAR = new RegExp(`${STRING.source}|(?:true|false|null|-?\\d+(?:\\.\\d+)?(?:[eE][+-]?\\d+)?)(?![\\w.])`, "y");
const BAD_STRING = "this text has a control character or an unknown escape";

/** Reads the whole of the scanner's text. Like a `.wld`, it may have `#` comments and a comma after a last item. */
export function readJson(scanner: WldScanner): Json {
  let values = 0;

  function readScalar(pattern: RegExp, what: string): Scalar {
    const { value, at } = scanner.match(pattern, what);
    try {
      return JSON.parse(value);
    } catch {
      return scanner.fail(at, value.startsWith('"') ? BAD_STRING : "a number cannot start with 0");
    }
  }

  function readMember(depth: number): [string, Json] {
    const { at } = scanner;
    const key = String(readScalar(STRING, "a name in double quotes"));
    if (!scanner.accept(":")) scanner.expected('":"');
    return [key, new Json(scanner, at, readValue(depth))];
  }

  function readValue(depth: number): Json["value"] {
    if (depth > LIMITS.nesting) scanner.fail(scanner.at, `this is nested deeper than the limit of ${LIMITS.nesting}`);
    if (++values > LIMITS.jsonValues)
      scanner.fail(scanner.at, `the file has more values than the limit of ${withCommas(LIMITS.jsonValues)}`);
    if (scanner.accept("[")) return scanner.items("]", () => new Json(scanner, scanner.at, readValue(depth + 1)));
    if (scanner.accept("{")) return new Map(scanner.items("}", () => readMember(depth + 1)));
    return readScalar(SCALAR, "a JSON value");
  }

  const json = new Json(scanner, scanner.at, readValue(0));
  return scanner.isAtEnd ? json : scanner.expected("the end of the file");
}
