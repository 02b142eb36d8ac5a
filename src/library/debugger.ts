import { describeRange, isWhole, kindOfType, NUMBER_TYPES, type Value, type ValueType } from "../language/numbers.js";
import { procedureAt } from "../lowering/instructions.js";
import { tableAfter } from "../resolver/names.js";
import type { Scope, Stored, Variable } from "../resolver/symbols.js";
import { RunFault } from "../vm/faults.js";
import { currentProcedure, type Inspection, inspect } from "../vm/inspection.js";
import type { Machine } from "../vm/machine.js";
import type { Datum } from "../vm/runtime.js";
import { badSubscript } from "../vm/state/arrays.js";
import { textOf } from "../vm/state/strings.js";

/** Reads and changes a run between two statements. A line is a row of the file, counted from 1. A mistake throws. */
export interface Debugger {
  /** The lines before which `run` pauses. With any here, it is slower. */
  readonly breakpoints: Set<number>;
  /** Gives a copy of the place, the variables and the open calls. */
  inspect(): Inspection;
  /** Reads a variable as the next statement sees it or, with subscripts, an array's cell. */
  get(name: string, subscripts?: readonly number[]): Value;
  set(name: string, value: Value, subscripts?: readonly number[]): void;
  /** Goes on from the start of a line. Going from a procedure to the main program closes every open call. */
  goTo(line: number): void;
}

interface Location {
  readonly type: ValueType;
  readonly variable?: Variable;
  read(): Value;
  write(value: Datum): void;
}

/** Finds a symbol by the name that `inspect` shows, or by any other spelling of it. */
function symbolNamed<Symbol extends Stored>(
  machine: Machine,
  name: string,
  among: (scope: Scope) => ReadonlyMap<string, Symbol>,
): Symbol {
  const key = String(name).toUpperCase();
  const { bindings, listing } = machine.program;
  const inScope = (scope: Scope): Symbol | undefined => {
    const exact = among(scope).get(key);
    if (exact) return exact;
    const table = tableAfter(listing.lines.slice(0, listing.lines.indexOf(machine.instruction.line) + 1), bindings);
    const [stem, type] = [table.stemOf(key), table.spelledType(key)];
    return [...among(scope).values()].find((each) => each.type === type && table.stemOf(each.name) === stem);
  };
  const own = currentProcedure(machine)?.scope;
  const symbol = (own && inScope(own)) ?? inScope(bindings.main);
  if (!symbol) throw new RangeError(`the program has no ${key} of that kind here`);
  return symbol;
}

/** Finds a variable or, with subscripts, an array's cell. */
function locate(machine: Machine, name: string, subscripts: readonly number[]): Location {
  const { memory } = machine.runtime;
  if (subscripts.length === 0) {
    const variable = symbolNamed(machine, name, (scope) => scope.variables);
    const { type } = variable;
    return { type, variable, read: () => memory.read(variable), write: (value) => memory.write(variable, value) };
  }
  const symbol = symbolNamed(machine, name, (scope) => scope.arrays);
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

/** `calls` gives the machine that runs at present, and any that has run a call from outside. `goTo` acts on the main one. */
export function debuggerOf(
  machine: Machine,
  calls: { readonly active: Machine; readonly machine?: Machine },
): Debugger {
  const { program, runtime } = machine;
  const dropFrames = runtime.memory.checkpoint(program.bindings.scopes, 0);
  const setByHand = new Set<Variable>();
  return {
    breakpoints: new Set(),
    inspect() {
      const assigned = [machine, calls.machine].flatMap((each) => each?.assignedVariables() ?? []);
      return inspect(calls.active, { variables: new Set([...assigned, ...setByHand]) });
    },
    get: (name, subscripts = []) => locate(calls.active, name, subscripts).read(),
    set(name, value, subscripts = []) {
      const { type, variable, write } = locate(calls.active, name, subscripts);
      withinLimits(() => write(datumOf(machine, type, name, value)));
      if (variable && !variable.scope.procedure) setByHand.add(variable);
    },
    goTo(row) {
      const address = program.instructions.findIndex(({ line, begins }) => line.row === row && begins === "line");
      if (address < 0) throw new RangeError(`line ${row} of the file holds no statement`);
      const procedure = procedureAt(program, address);
      if (procedure !== currentProcedure(machine)) {
        if (procedure) throw new RangeError(`${procedure.title} can be entered only by a call`);
        dropFrames();
        machine.closeCalls();
      }
      machine.jump(address);
    },
  };
}
