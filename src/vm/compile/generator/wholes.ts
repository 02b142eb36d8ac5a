// A SINGLE is the default type of `qbasic`, so most counters and subscripts are floats that only ever hold whole
// numbers. Memory tracks which variables and arrays have held nothing else, and calls them narrow. Hot code reads those
// as integers, which V8 then adds and compares as integers, and it leaves out the rounding that they cannot need.
//
// Every store to a narrow place is checked, in both tiers. One that fails widens the place for good, and drops all hot
// code that relies on it. So hot code must be left as soon as it has widened anything.
import { type FloatType, isWhole, type ValueType } from "../../../language/numbers.js";
import type { Operand, Target } from "../../../lowering/instructions.js";
import type { Variable } from "../../../resolver/symbols.js";
import { isLocal, SPARE_BITS } from "../../state/arrays.js";
import type { Writer } from "./writer.js";

export const isFloat = (type: ValueType): type is FloatType => type !== "string" && !isWhole(type);

/** The code for the opposite of `staysNarrow`. V8 reduces it to two shifts, or to nothing, for an integer. */
export const widens = (type: FloatType, value: string): string =>
  `${value}<<${SPARE_BITS[type]}>>${SPARE_BITS[type]}!==${value}`;

/** Whether hot code may rely on this operand's being a narrow variable or cell. */
export function isNarrow(w: Writer, operand: Operand): boolean {
  if (operand.kind === "variable") return w.isNarrow(operand);
  const isGlobalCell = operand.kind === "cell" && !isLocal(operand.array);
  return isGlobalCell && w.unit.isHot && w.context.runtime.memory.arrayOf(operand.array).isNarrow;
}

/** Whether the operand can have no fraction. It may still be too large for an integer. */
export function isIntegral(w: Writer, operand: Operand): boolean {
  if (!isFloat(operand.type)) return true;
  switch (operand.kind) {
    case "number":
      return Number.isInteger(operand.value);
    case "negative":
    case "convert":
      return isIntegral(w, operand.operand);
    case "binary":
      return "+-*".includes(operand.operator) && isIntegral(w, operand.left) && isIntegral(w, operand.right);
    case "function":
      return (
        operand.word.gives === "whole" || (operand.word.gives === "size" && isIntegral(w, operand.args[0] as Operand))
      );
    default:
      return isNarrow(w, operand);
  }
}

/** Checks a value that is about to go into a variable. The instruction must have changed nothing yet. */
export function guardVariable(w: Writer, variable: Variable, value: string): void {
  const { memory } = w.context.runtime;
  if (!isFloat(variable.type) || !memory.isNarrow(variable.slot)) return;
  const test = widens(variable.type, value);
  if (w.isNarrow(variable)) w.deoptimiseIf(test);
  else w.emit(`if(${test})${w.constant(memory)}.widen(${variable.slot});`);
}

/** Checks a value that an instruction is about to store as its last act. A cell's index is in `index`. */
export function guardStore(w: Writer, target: Target, storage: string, index: string, value: string): void {
  const { memory } = w.context.runtime;
  if (!isFloat(target.type)) return;
  let test = widens(target.type, value);
  let widening: string;
  if (target.kind === "variable") {
    if (!memory.isNarrow(target.slot)) return;
    widening = `${w.constant(memory)}.widen(${target.slot});${storage}=${value};`;
  } else {
    // Only a check at run time can tell which array a parameter stands for.
    if (!isLocal(target.array) && !memory.arrayOf(target.array).isNarrow) return;
    if (!isNarrow(w, target)) test = `${w.array(target.array)}.isNarrow&&${test}`;
    widening = `${w.constant(memory)}.writeCell(${w.array(target.array)},${index},${value});`;
  }
  if (!w.unit.isHot) w.emit(`if(${test}){${widening}}`);
  else if (w.isRestartable) w.deoptimiseIf(test);
  else w.emit(`if(${test}){${widening}pc=${w.address + 1};`, { kind: "leave" }, "}");
}
