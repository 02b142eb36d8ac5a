// A SINGLE is the default type of `qbasic`, so most counters and subscripts are floats that only ever hold whole
// numbers. Memory tracks which variables and arrays have held nothing else, and calls them narrow. Hot code reads those
// as integers, which V8 then adds and compares as integers, and it leaves out the rounding that they cannot need.
//
// In both tiers, a store to a narrow place is checked unless `boundOf` shows that it fits. One that fails widens the
// place for good, and drops all hot code that relies on it. So hot code must be left as soon as it has widened anything.
import { type FloatType, isFloat, isWhole, NUMBER_TYPES, type NumberType } from "../../../language/numbers.js";
import { isComparison } from "../../../language/operators.js";
import type { Binary, Operand, Target } from "../../../lowering/instructions.js";
import type { Variable } from "../../../resolver/symbols.js";
import { SPARE_BITS } from "../../state/arrays.js";
import type { Writer } from "./writer.js";

/** The code for the opposite of `staysNarrow`. V8 reduces it to two shifts, or to nothing, for an integer. */
export const widens = (type: FloatType, value: string): string =>
  `${value}<<${SPARE_BITS[type]}>>${SPARE_BITS[type]}!==${value}`;

/** Whether hot code may rely on this operand's being a narrow variable or cell. */
export function isNarrow(w: Writer, operand: Operand): boolean {
  if (operand.kind === "variable") return w.isNarrow(operand);
  return operand.kind === "cell" && w.unit.isHot && w.knownArray(operand.array)?.isNarrow === true;
}

/** The ending that tells V8 that what is stored here is an integer, if the place is a narrow float. */
export const narrowHint = (w: Writer, target: Target): string => (isNarrow(w, target) ? "|0" : "");

/** No narrow value of this type is further from 0. */
const narrowBound = (type: FloatType): number => 2 ** (31 - SPARE_BITS[type]);

function binaryBound(w: Writer, { operator, left, right }: Binary): number {
  if (isComparison(operator)) return 1;
  if (operator === "+" || operator === "-") return boundOf(w, left) + boundOf(w, right);
  if (operator === "*") return boundOf(w, left) * boundOf(w, right);
  return operator === "MOD" ? boundOf(w, right) : Number.NaN;
}

function findBound(w: Writer, operand: Operand): number {
  switch (operand.kind) {
    case "number":
      return Number.isInteger(operand.value) ? Math.abs(operand.value) : Number.NaN;
    case "negative":
      return boundOf(w, operand.operand);
    case "convert":
      return operand.type === "single" ? Math.fround(boundOf(w, operand.operand)) : boundOf(w, operand.operand);
    case "binary":
      return binaryBound(w, operand);
    case "function":
      if (!operand.word.gives) return Number.NaN;
      return boundOf(w, operand.args[0] as Operand) || (operand.word.gives === "whole" ? Infinity : Number.NaN);
    default:
      if (isNarrow(w, operand)) return narrowBound(operand.type as FloatType);
      return operand.type === "integer" ? -NUMBER_TYPES.integer.min : Number.NaN;
  }
}

/** How far from 0 a number can be, or NaN if it may have a fraction. A check that the bound passes is left out. */
export function boundOf(w: Writer, operand: Operand): number {
  const found = w.bounds.get(operand) ?? findBound(w, operand);
  const bound = isWhole(operand.type) && !(found <= 2 ** 31) ? 2 ** 31 : found;
  w.bounds.set(operand, bound);
  return bound;
}

export const isIntegral = (w: Writer, operand: Operand): boolean => !Number.isNaN(boundOf(w, operand));

/** Whether the operand is sure to be a whole number that a place of this type holds as an integer. */
export function isSmallFor(w: Writer, operand: Operand, type: NumberType): boolean {
  const limit = isFloat(type) ? narrowBound(type) : -NUMBER_TYPES[type].min;
  const source = operand.kind === "convert" && operand.type === type ? operand.operand : operand;
  return isNarrow(w, source) ? boundOf(w, source) <= limit : boundOf(w, operand) < limit;
}

/** Whether the operand is sure to be within a SINGLE's range. Dividing by a finite whole number makes nothing larger. */
export function fitsSingle(w: Writer, operand: Operand): boolean {
  const isQuotient = operand.kind === "binary" && operand.operator === "/" && boundOf(w, operand.right) < Infinity;
  return boundOf(w, isQuotient ? operand.left : operand) <= NUMBER_TYPES.single.max;
}

/** Checks a value that is about to go into a variable. The instruction must have changed nothing yet. */
export function guardVariable(w: Writer, variable: Variable, value: string, source?: Operand): void {
  if (!isFloat(variable.type) || !w.context.runtime.memory.isNarrow(variable.slot)) return;
  if (source && isSmallFor(w, source, variable.type)) return;
  const test = widens(variable.type, value);
  if (w.isNarrow(variable)) w.deoptimiseIf(test);
  else w.emit(`if(${test})memory.widen(${variable.slot});`);
}

/** Checks a value that an instruction is about to store as its last act. A cell's index is in `index`. */
export function guardStore(w: Writer, target: Target, storage: string, index: string, value: string): void {
  if (!isFloat(target.type)) return;
  let test = widens(target.type, value);
  let widening: string;
  if (target.kind === "variable") {
    if (!w.context.runtime.memory.isNarrow(target.slot)) return;
    widening = `memory.widen(${target.slot});${storage}=${value};`;
  } else {
    if (w.knownArray(target.array)?.isNarrow === false) return;
    if (!isNarrow(w, target)) test = `${w.array(target.array)}.isNarrow&&${test}`;
    widening = `memory.writeCell(${w.array(target.array)},${index},${value});`;
  }
  if (!w.unit.isHot) w.emit(`if(${test}){${widening}}`);
  else if (w.isRestartable) w.deoptimiseIf(test);
  else w.emit(`if(${test}){${widening}pc=${w.address + 1};`, { kind: "leave" }, "}");
}
