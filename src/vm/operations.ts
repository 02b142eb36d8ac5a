import { type FloatType, isWhole, NUMBER_TYPES, type NumberType, type WholeType } from "../language/numbers.js";
import { type BinaryOperation, calculate, NEGATIVE_EXPONENT } from "../language/operators.js";
import { crossingBetween, instructionAt, listedText, noSuchLine, type Program } from "../lowering/instructions.js";
import { isWithin } from "../text/bounds.js";
import { whereIs } from "../text/source.js";
import { quoted } from "../text/wording.js";
import type { Effort } from "./effort.js";
import { fault, overflow } from "./faults.js";
import type { Runtime } from "./runtime.js";
import { type Text, textOf } from "./state/strings.js";

// The run-time library: compiled code calls these functions for work that is too long to write inline.

/** Converts an exact result to a type, and throws if it overflows. */
export function narrowed(exact: number, type: NumberType): number {
  const value = NUMBER_TYPES[type].narrow(exact);
  if (value === undefined) throw overflow(type);
  return value;
}

/** Works an operation out slowly, and throws any fault. */
export function calculated(operation: BinaryOperation, type: NumberType, a: number, b: number): number {
  const result = calculate(operation, type, a, b);
  if (typeof result !== "number") throw fault(result.code, result.message);
  return result;
}

/** The exponent is whole and not negative. This is many times as fast as `**`, and exact up to 2^53. */
function powerBySquaring(base: number, exponent: number): number {
  let result = 1;
  let left = Math.abs(base) === 1 ? exponent & 1 : exponent;
  for (let square = base; left > 0; left >>= 1, square *= square) if (left & 1) result *= square;
  return result;
}

export function power(base: number, exponent: number, type: WholeType): number {
  if (exponent < 0) throw fault("bad-value", NEGATIVE_EXPONENT);
  const result = powerBySquaring(base, exponent);
  if (!isWithin(result, NUMBER_TYPES[type])) throw overflow(type);
  return result;
}

export function floatPower(base: number, exponent: number, type: FloatType): number {
  // The spare digits of a SINGLE absorb the rounding in a cube or a fourth power.
  const isLow = exponent <= (type === "single" ? 4 : 2);
  if (exponent === (exponent & 0x7fffffff) && (isLow || Number.isInteger(base))) {
    const product = powerBySquaring(base, exponent);
    if (isLow ? Number.isFinite(product) : Number.isSafeInteger(product)) return product;
  }
  const result = base ** exponent;
  return Number.isFinite(result) ? result : calculated("^", type, base, exponent);
}

/** The effort of writing a number with a fraction. */
export const FORMATTING = 500;

/** A number's digits, after its minus sign or else a space. */
export function withSignPlace(value: number, type: NumberType, effort: Effort): string {
  const isPlain = (value | 0) === value && Math.abs(value) < 1e7;
  if (!isPlain) effort.spent += FORMATTING;
  return (value < 0 ? "" : " ") + (isPlain ? value : NUMBER_TYPES[type].format(value));
}

export function addressOfLine({ addresses }: Program, number: number): number {
  const address = addresses.get(number);
  if (address === undefined) throw fault("missing-line", noSuchLine(number));
  return address;
}

/** Finds a line's address for a computed jump, which must not enter or leave a procedure. */
export function addressOfJump(program: Program, number: number, from: number): number {
  const address = addressOfLine(program, number);
  const crossing = crossingBetween(program, from, address);
  if (crossing) throw fault("crossing-jump", crossing);
  return address;
}

function nextDataItem(runtime: Runtime, { data }: Program): Program["data"][number] {
  const item = data[runtime.nextDataItem];
  const lack = data.length === 0 ? "READ needs DATA, and there is none" : "out of DATA: every item has been read";
  if (!item) throw fault("out-of-data", lack);
  runtime.effort.spent += item.text.length;
  return item;
}

export function readString(runtime: Runtime, program: Program): Text {
  const { text } = nextDataItem(runtime, program);
  runtime.nextDataItem++;
  return textOf(text, runtime.effort);
}

export function readNumber(runtime: Runtime, program: Program, spelling: NumberType, type: NumberType): number {
  const item = nextDataItem(runtime, program);
  const { parse, plural } = NUMBER_TYPES[spelling];
  const exact = item.quoted ? undefined : parse(item.text === "" && !isWhole(spelling) ? "0" : item.text);
  if (exact === undefined) {
    const data = `the DATA at ${whereIs(instructionAt(program, item.address).line)}`;
    throw fault("type-mismatch", `this variable takes ${plural}, but ${data} has the string ${quoted(item.text)}`);
  }
  const value = narrowed(exact, type);
  runtime.nextDataItem++;
  return value;
}

/** Runs the LIST statement of Pittman's dialect. */
export function printListing({ printer, effort }: Runtime, { listing }: Program, first?: number, last?: number): void {
  const range = { min: first ?? -Infinity, max: last ?? first ?? Infinity };
  effort.spent += listing.lines.length;
  for (const line of listing.lines) {
    if (line.number === undefined || !isWithin(line.number, range)) continue;
    printer.text(listedText(line));
    printer.newline();
  }
  printer.newline();
}
