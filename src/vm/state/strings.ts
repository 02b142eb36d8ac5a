import { ASCII, commonLength, compareByCodePoint, countCharacters, skipCharacters } from "../../text/characters.js";
import { LIMITS } from "../../text/limits.js";
import type { Effort } from "../effort.js";
import { tooLong } from "../faults.js";

/**
 * A BASIC string. One of at most SHORT characters, each a single UTF-16 unit, is always a JavaScript
 * string, on which everything is quick. Any other is always a Rope.
 */
export type Text = string | Rope;

export const SHORT = 256;
/** V8 copies a shorter string instead of pointing into others. */
const SHORTEST_SHARED = 13;
/**
 * A strand is flattened once it has a concatenation (a joint) for every so many units, or keeps this multiple of its
 * length alive.
 */
const UNITS_PER_JOINT = 16;
const MOST_WASTE = 1.25;
/** The characters between two offsets that a strand with wide characters remembers. */
const STRIDE = 32;

/** In bytes, in a 64-bit V8: a string's header, a slice or a joint, a Rope with its Strand, and a new list of offsets. */
const BYTES = { header: 16, link: 32, rope: 112, offsets: 200 };
/** The bytes that a copy takes besides its units: a slice, and a padded string with one more unit. */
const COPY_BYTES = BYTES.link + BYTES.header + 8;

/**
 * The bytes that a short string takes, by its length. V8 does not tell which strings have one byte a unit, so all count
 * as having two.
 */
const SHORT_BYTES = Int32Array.from({ length: SHORT + 1 }, (_, length) => {
  if (length >= SHORTEST_SHARED) return COPY_BYTES + 2 * length;
  return length === 0 ? 0 : (BYTES.header + 2 * length + 7) & ~7;
});

/** The most memory that a text keeps alive once it is compacted. */
export const bytesOf = (text: Text): number =>
  typeof text === "string" ? (SHORT_BYTES[text.length] as number) : text.bytes;

/** A flat copy. In V8 a slice keeps its whole parent alive, and a joined string every one of its parts. */
const copyOf = (text: string): string => (text.length < SHORTEST_SHARED ? text : ` ${text}`.slice(1));

/** The body of a Rope: a JavaScript string, with its count of characters and the cost of reading or keeping it. */
class Strand {
  /** The offset of every STRIDE-th character, as far as they have been needed. */
  private offsets: number[] | undefined = undefined;

  constructor(
    private text: string,
    readonly characters: number,
    private joints = 0,
    private keptAlive = text.length,
  ) {}

  get length(): number {
    return this.text.length;
  }

  /** The most that its JavaScript string keeps alive. */
  get bytes(): number {
    return COPY_BYTES + 2 * this.keptAlive + this.joints * (BYTES.link + COPY_BYTES);
  }

  private copy(effort: Effort): void {
    effort.spent += this.text.length;
    this.text = copyOf(this.text);
    this.joints = 0;
    this.keptAlive = this.text.length;
  }

  flat(effort: Effort): string {
    if (this.joints > 0) this.copy(effort);
    return this.text;
  }

  join(other: Strand, effort: Effort): Strand {
    const joints = this.joints + other.joints + 1;
    const characters = this.characters + other.characters;
    const joined = new Strand(this.text + other.text, characters, joints, this.keptAlive + other.keptAlive);
    if (joints * UNITS_PER_JOINT > joined.length) joined.copy(effort);
    return joined;
  }

  private offsetOf(position: number, effort: Effort): number {
    const { text, characters } = this;
    if (characters === text.length) return position;
    effort.spent += STRIDE;
    if (characters - position < STRIDE) {
      let offset = text.length;
      for (let left = characters - position; left > 0; left--) {
        offset -= (text.codePointAt(offset - 2) ?? 0) > 0xffff ? 2 : 1;
      }
      return offset;
    }
    this.offsets ??= [0];
    const { offsets } = this;
    const index = Math.floor(position / STRIDE);
    for (; offsets.length <= index; effort.spent += 4 * STRIDE) {
      offsets.push(skipCharacters(text, offsets.at(-1) ?? 0, STRIDE));
    }
    return skipCharacters(text, offsets[index] ?? 0, position % STRIDE);
  }

  /** The character at a position, if there is one and it can be had without any work. */
  quickCharacter(position: number): string | undefined {
    const { text, characters } = this;
    return this.joints === 0 && position < characters && characters === text.length ? text.charAt(position) : undefined;
  }

  codeAt(position: number, effort: Effort): number {
    const { text, characters } = this;
    if (this.joints === 0 && characters === text.length) return text.charCodeAt(position);
    return this.flat(effort).codePointAt(this.offsetOf(position, effort)) as number;
  }

  /** The characters from `start` up to `end`, both of which lie within it. */
  cut(start: number, end: number, effort: Effort): Text {
    const part = this.flat(effort).slice(this.offsetOf(start, effort), this.offsetOf(end, effort));
    if (part.length <= SHORT && part.length === end - start) return copyOf(part);
    const strand = new Strand(part, end - start, 0, this.keptAlive);
    if (this.keptAlive > MOST_WASTE * part.length) strand.copy(effort);
    return new Rope(strand, "");
  }
}

/** A long or wide string. What was last added to it stays apart, so that adding and reading in turn copy little. */
class Rope {
  /** The length is in UTF-16 units, as a JavaScript string's is. */
  readonly length: number;
  /** The most memory that it can come to take, whatever is later joined, copied or cached in reading it. */
  readonly bytes: number;

  constructor(
    public body: Strand,
    /** The tail has at most SHORT units. */
    public tail: Text,
  ) {
    this.length = body.length + tail.length;
    const isWide = body.characters < body.length || typeof tail !== "string";
    const offsets = isWide && this.length >= STRIDE ? BYTES.offsets + (this.length >> 1) : 0;
    this.bytes = BYTES.rope + BYTES.link + body.bytes + bytesOf(tail) + offsets;
  }
}

/** The number of characters. */
export function lengthOf(text: Text): number {
  return typeof text === "string" ? text.length : text.body.characters + lengthOf(text.tail);
}

function strandOf(text: Text, effort: Effort): Strand {
  if (typeof text === "string") return new Strand(copyOf(text), text.length);
  if (text.tail !== "") {
    text.body = text.body.join(strandOf(text.tail, effort), effort);
    text.tail = "";
  }
  return text.body;
}

/** Every string from outside the machine passes through here. */
export function textOf(content: string, effort: Effort): Text {
  effort.spent += content.length;
  const characters = countCharacters(content);
  if (characters > LIMITS.stringLength) throw tooLong("the string");
  if (content.length <= SHORT && characters === content.length) return copyOf(content);
  return new Rope(new Strand(copyOf(content), characters), "");
}

/** The text as a flat JavaScript string. */
export function contentOf(text: Text, effort: Effort): string {
  return typeof text === "string" ? text : strandOf(text, effort).flat(effort);
}

/** Returns an equal text that keeps no more memory alive than it needs. */
export function compact(text: Text): Text {
  if (typeof text === "string") return copyOf(text);
  text.tail = compact(text.tail);
  return text;
}

function joinRopes(left: Text, right: Text, effort: Effort): Text {
  if (left === "" || right === "") return left === "" ? right : left;
  if (left.length + right.length > LIMITS.stringLength && lengthOf(left) + lengthOf(right) > LIMITS.stringLength) {
    throw tooLong("the string");
  }
  if (typeof left !== "string" && left.length > SHORT && left.tail.length + right.length <= SHORT) {
    return new Rope(left.body, join(left.tail, right, effort));
  }
  effort.spent += SHORT;
  const body = strandOf(left, effort);
  if (typeof right !== "string" && right.length > SHORT) return new Rope(body.join(right.body, effort), right.tail);
  return body.length > SHORT ? new Rope(body, right) : new Rope(body.join(strandOf(right, effort), effort), "");
}

export function join(left: Text, right: Text, effort: Effort): Text {
  if (typeof right === "string") {
    if (typeof left === "string")
      return left.length + right.length <= SHORT ? left + right : joinRopes(left, right, effort);
    const { tail, length } = left;
    const fitsTail = typeof tail === "string" && tail.length + right.length <= SHORT;
    if (fitsTail && length > SHORT && length + SHORT <= LIMITS.stringLength) return new Rope(left.body, tail + right);
  }
  return joinRopes(left, right, effort);
}

/** The most characters that hot code gathers before it adds them to a string. Each addition is slow until V8 warms up. */
export const MOST_APPENDED = 4096;

/** A list of each short length. V8 makes a string from a whole list twice as fast as from part of one. */
const UNIT_LISTS: number[][] = [];

const ASCII_BYTES = new Uint8Array(MOST_APPENDED);

/** V8 is slow to take so many units as arguments, so ASCII goes through a decoder. */
function ropeOfUnits(units: Uint16Array): Rope {
  let bits = 0;
  for (let index = 0; index < units.length; index++) bits |= units[index] as number;
  ASCII_BYTES.set(units);
  const content = bits < 128 ? ASCII.decode(ASCII_BYTES.subarray(0, units.length)) : String.fromCharCode(...units);
  return new Rope(new Strand(content, content.length), "");
}

/** The text of the first `count` units, each of which is a whole character. */
export function textOfUnits(units: Uint16Array, count: number): Text {
  if (count > SHORT) return ropeOfUnits(units.subarray(0, count));
  UNIT_LISTS[count] ??= new Array<number>(count).fill(0);
  const list = UNIT_LISTS[count];
  for (let index = 0; index < count; index++) list[index] = units[index] as number;
  return String.fromCharCode(...list);
}

function cutRope({ body, tail }: Rope, skip: number, count: number, effort: Effort): Text {
  const { characters } = body;
  if (skip >= characters) return cut(tail, skip - characters, count, effort);
  const fromTail = skip + count - characters;
  if (fromTail <= 0) return body.cut(skip, skip + count, effort);
  return join(body.cut(skip, characters, effort), cut(tail, 0, fromTail, effort), effort);
}

/** `count` characters after the first `skip`, or as many as there are. Neither is negative. */
export function cut(text: Text, skip: number, count: number, effort: Effort): Text {
  if (typeof text === "string") return count === 1 ? text.charAt(skip) : text.slice(skip, skip + count);
  return (count === 1 ? text.body.quickCharacter(skip) : undefined) ?? cutRope(text, skip, count, effort);
}

/** The code of the empty string, which sorts before every character. */
export const NO_CHARACTER = -1;

/** The code of the character after the first `skip`, which is not negative. */
export function codeAt(text: Text, skip: number, effort: Effort): number {
  if (typeof text === "string") return skip < text.length ? text.charCodeAt(skip) : NO_CHARACTER;
  const { body } = text;
  return skip < body.characters ? body.codeAt(skip, effort) : codeAt(text.tail, skip - body.characters, effort);
}

const LEAST_READS = 13;

/**
 * A copy of the start of a string, which hot code can index far faster than V8 can a string. The copy is made only once
 * enough of the string has been read without it, so it never costs much more than it saves.
 */
export class CodeCache {
  /** How many of `units` are valid for the text that `codeAt` was last given. */
  length = 0;
  readonly units: Uint16Array;
  private text: Text = "";
  private reads = 0;

  constructor(capacity: number) {
    this.units = new Uint16Array(capacity);
  }

  codeAt(text: Text, skip: number, effort: Effort): number {
    if (text !== this.text) this.length = this.reads = 0;
    this.text = text;
    if (++this.reads === LEAST_READS + (text.length >> 3) && lengthOf(text) === text.length) this.fill(effort);
    return codeAt(text, skip, effort);
  }

  private fill(effort: Effort): void {
    const { units } = this;
    const content = contentOf(this.text, effort);
    this.length = Math.min(content.length, units.length);
    for (let index = 0; index < this.length; index++) units[index] = content.charCodeAt(index);
  }
}

export function textOfCode(code: number, effort: Effort): Text {
  if (code >>> 16 === 0) return String.fromCharCode(code);
  return code === NO_CHARACTER ? "" : textOf(String.fromCodePoint(code), effort);
}

function areEqualRopes(a: Rope, b: Rope, effort: Effort): boolean {
  if (a.length !== b.length) return false;
  effort.spent += a.length;
  return contentOf(a, effort) === contentOf(b, effort);
}

export function areEqual(a: Text, b: Text, effort: Effort): boolean {
  return typeof a === "string" || typeof b === "string" ? a === b : areEqualRopes(a, b, effort);
}

function compareRopes(a: Text, b: Text, effort: Effort): number {
  const [left, right] = [contentOf(a, effort), contentOf(b, effort)];
  const common = commonLength(left, right);
  effort.spent += 2 * common;
  return compareByCodePoint(left, right, common);
}

/** Compares by code points, and returns a negative number, zero or a positive number. */
export function compare(a: Text, b: Text, effort: Effort): number {
  if (typeof a !== "string" || typeof b !== "string") return compareRopes(a, b, effort);
  // The first characters mostly decide, and comparing whole strings is a slow call.
  const first = a.length > 0 && b.length > 0 ? a.charCodeAt(0) - b.charCodeAt(0) : 0;
  return first !== 0 ? first : a === b ? 0 : a < b ? -1 : 1;
}
