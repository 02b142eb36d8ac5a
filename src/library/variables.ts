// Reaches a machine's variables by name for the library's caller, whose mistakes throw.

import { describeRange, isWhole, kindOfType, NUMBER_TYPES, type Value, type ValueType } from "../language/numbers.js";
import { tableAfter } from "../resolver/names.js";
import type { ArraySymbol, Scope, Stored, Variable } from "../resolver/symbols.js";
import { RunFault } from "../vm/faults.js";
import { currentProcedure } from "../vm/inspection.js";
import type { Machine } from "../vm/machine.js";
import type { Datum } from "../vm/runtime.js";
import { badSubscript } from "../vm/state/arrays.js";
import { textOf } from "../vm/state/strings.js";

interface Location {
  readonly type: ValueType;
  readonly variable?: Variable;
  read(): Value;
  write(value: Datum): void;
}

/** Finds a symbol by the name that `inspect` shows, or by any other spelling of it. */
function symbolNamed(machine: Machine, name: string, among: "variables" | "arrays"): Stored {
  const key = String(name).toUpperCase();
  const { bindings, listing } = machine.program;
  const inScope = (scope: Scope): Stored | undefined => {
    const exact = scope[among].get(key);
    if (exact) return exact;
    const table = tableAfter(listing.lines.slice(0, listing.lines.indexOf(machine.instruction.line) + 1), bindings);
    const [stem, type] = [table.stemOf(key), table.spelledType(key)];
    return [...scope[among].values()].find((each) => each.type === type && table.stemOf(each.name) === stem);
  };
  const own = currentProcedure(machine)?.scope;
  const symbol = (own && inScope(own)) ?? inScope(bindings.main);
  if (!symbol) throw new RangeError(`the program has no ${key} of that kind here`);
  return symbol;
}

/** Finds a variable or, with subscripts, an array's cell. */
export function locate(machine: Machine, name: string, subscripts: readonly number[]): Location {
  const { memory } = machine.runtime;
  if (subscripts.length === 0) {
    const variable = symbolNamed(machine, name, "variables") as Variable;
    const { type } = variable;
    return { type, variable, read: () => memory.read(variable), write: (value) => memory.write(variable, value) };
  }
  const symbol = symbolNamed(machine, name, "arrays") as ArraySymbol;
  const array = (symbol.scope.procedure && memory.localArrays[symbol.slot]) || memory.arrayOf(symbol);
  const index = array.indexOf(subscripts);
  if (index === undefined) throw new RangeError(badSubscript(array, ...subscripts).message);
  const { type } = array;
  return { type, read: () => memory.readCell(array, index), write: (value) => memory.writeCell(array, index, value) };
}

/** Checks that a caller's value suits a type, and gives it as the machine holds it. */
export function datumOf({ runtime }: Machine, type: ValueType, name: string, value: Value): Datum {
  const kind = kindOfType(type);
  if (typeof value !== kind) throw new TypeError(`${name} holds a ${kind}`);
  if (type === "string") return withinLimits(() => textOf(String(value), runtime.effort));
  const number = NUMBER_TYPES[type].narrow(Number(value));
  if (number !== undefined && (!isWhole(type) || number === value)) return number;
  throw new RangeError(`${name} holds a ${isWhole(type) ? "whole " : ""}number from ${describeRange(type)}`);
}

/** A limit that the caller's own value passes is the caller's mistake. */
export function withinLimits<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (thrown) {
    throw thrown instanceof RunFault ? new RangeError(thrown.message) : thrown;
  }
}
