import { textStartOf } from "../program/listing.js";
import type { Program } from "../program/program.js";
import { noSuchLine } from "../program/references.js";
import { type Bounds, isWithin } from "../syntax/bounds.js";
import { LIMITS } from "../syntax/limits.js";
import { isLongerThan, quoted } from "../syntax/text.js";
import { fault, overflow, tooLong } from "./faults.js";
import type { Runtime } from "./runtime.js";

// What compiled code calls for the parts of statements and operators that are too long to write out each time.

export function checkRange(value: number, integers: Bounds): number {
  if (!isWithin(value, integers)) throw overflow(integers);
  return value | 0;
}

export function power(base: number, exponent: number, integers: Bounds): number {
  if (exponent < 0) throw fault("a negative exponent would give a fraction, and only whole numbers exist here");
  if (Math.abs(base) <= 1) return (base ** exponent) | 0;
  let result = 1;
  for (let left = exponent; left > 0; left--) result = checkRange(result * base, integers);
  return result;
}

export function checkLength(text: string): void {
  if (isLongerThan(text, LIMITS.stringLength)) throw tooLong("the string");
}

/** Negative, zero or positive. JavaScript orders by UTF-16 units, which misplaces the wide characters. */
export function compareByCodePoint(a: string, b: string): number {
  let index = 0;
  while (index < a.length && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  return (a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1);
}

export function addressOfLine({ addresses }: Program, number: number): number {
  const address = addresses.get(number);
  if (address === undefined) throw fault(noSuchLine(number));
  return address;
}

export const INTEGER = /^[+-]?\d+$/;

function nextDataItem(runtime: Runtime, { data }: Program): Program["data"][number] {
  const item = data[runtime.nextDataItem];
  if (!item)
    throw fault(data.length === 0 ? "READ needs DATA, and there is none" : "out of DATA: every item has been read");
  return item;
}

export function readString(runtime: Runtime, program: Program): string {
  const { text } = nextDataItem(runtime, program);
  runtime.nextDataItem++;
  return runtime.admit(text);
}

export function readNumber(runtime: Runtime, program: Program): number {
  const item = nextDataItem(runtime, program);
  if (item.quoted || !INTEGER.test(item.text)) {
    const line = program.instructions[item.address]?.line;
    throw fault(
      `this variable takes whole numbers, but the DATA at ${line?.file}:${line?.row} has the string ${quoted(item.text)}`,
    );
  }
  const value = checkRange(Number(item.text), program.dialect.integers);
  runtime.nextDataItem++;
  return value;
}

/** The index of the first DATA item at or after a line. */
export function firstDataItemFrom(program: Program, number: number): number {
  const address = addressOfLine(program, number);
  let [low, high] = [0, program.data.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((program.data[middle]?.address ?? address) < address) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Pittman's LIST. */
export function printListing({ printer, effort }: Runtime, { listing }: Program, first?: number, last?: number): void {
  const range = { min: first ?? -Infinity, max: last ?? first ?? Infinity };
  effort.spent += listing.lines.length;
  for (const line of listing.lines) {
    if (line.number === undefined || !isWithin(line.number, range)) continue;
    printer.text(`${line.number} ${line.text.slice(textStartOf(line))}`);
    printer.newline();
  }
  printer.newline();
}
