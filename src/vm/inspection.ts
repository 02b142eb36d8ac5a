import { isWhole, kindOfType, NUMBER_TYPES, type Value, type ValueKind, type ValueType } from "../language/numbers.js";
import { procedureAt } from "../lowering/instructions.js";
import type { Procedure, Variable } from "../resolver/symbols.js";
import { type Place, placeOf } from "../text/diagnostic.js";
import type { CallState, Machine } from "./machine.js";
import type { BasicArray } from "./state/arrays.js";
import type { Memory } from "./state/memory.js";

// What a debugger shows of a machine between two statements. Every result is a copy, made of plain data.

export interface ValueState {
  readonly value: Value;
  /** A SINGLE or a DOUBLE as PRINT writes it, without the spaces. */
  readonly printed?: string;
}

export interface ArrayState {
  readonly name: string;
  readonly type: ValueKind;
  readonly bounds: readonly { readonly lower: number; readonly upper: number }[];
  readonly isDimensioned: boolean;
  /** The first few cells that are not 0 or empty. */
  readonly cells: readonly (ValueState & { readonly subscripts: readonly number[] })[];
  /** How many such cells there are in all. */
  readonly cellsSet: number;
}

/** Both lists are in the order of their names. */
export interface ScopeState {
  readonly variables: readonly (ValueState & { readonly name: string })[];
  readonly arrays: readonly ArrayState[];
}

export interface Inspection {
  /** The statement that comes next, or that ended the run. */
  readonly place: Place;
  /** The locals of the procedure that the statement is in, if any. */
  readonly locals: (ScopeState & { readonly procedure: string }) | undefined;
  readonly globals: ScopeState;
  /** The innermost of the open calls and GOSUBs, from the inside out. */
  readonly calls: readonly CallState[];
  /** How many calls and GOSUBs are open in all. */
  readonly depth: number;
}

const MOST_CELLS = 20;
const MOST_CALLS = 20;

const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : 1);

const stateOf = (value: Value, type: ValueType): ValueState =>
  type === "string" || isWhole(type) ? { value } : { value, printed: NUMBER_TYPES[type].format(Number(value)) };

function readArray(memory: Memory, name: string, array: BasicArray): ArrayState {
  const { type, lowers, isDimensioned } = array;
  const cells: ArrayState["cells"][number][] = [];
  let cellsSet = 0;
  (type === "string" ? array.strings : array.numbers).forEach((content: unknown, index: number) => {
    if (!content || ++cellsSet > MOST_CELLS) return;
    cells.push({ subscripts: array.subscriptsOf(index), ...stateOf(memory.readCell(array, index), type) });
  });
  const bounds = array.bounds.map((upper, index) => ({ lower: lowers[index] ?? 0, upper }));
  return { name, type: kindOfType(type), bounds, isDimensioned, cells, cellsSet };
}

function readScope(memory: Memory, variables: Iterable<Variable>, arrays: ArrayState[]): ScopeState {
  const values = Array.from(variables, (each) => ({ name: each.name, ...stateOf(memory.read(each), each.type) }));
  return { variables: values.sort(byName), arrays: arrays.sort(byName) };
}

/** Reads the given variables of the main program, and all its arrays. It needs no machine, since they outlive a run. */
export function readGlobals(memory: Memory, variables: Iterable<Variable>): ScopeState {
  const arrays = Array.from(memory.globalArrays.values(), (array) => readArray(memory, array.name, array));
  return readScope(memory, variables, arrays);
}

function readLocals(memory: Memory, { scope }: Procedure): ScopeState {
  const statics = [...scope.variables.values(), ...scope.arrays.values()].filter(({ isStatic }) => isStatic);
  const named = [...scope.locals, ...statics].filter(({ name }) => name !== "");
  const arrays = named.flatMap(({ kind, name, slot, isStatic }) => {
    const array = kind === "array" && (isStatic ? memory.arrays.get(slot) : memory.localArrays[slot]);
    return array ? readArray(memory, name, array) : [];
  });
  const variables = named.filter((local) => local.kind === "variable");
  return readScope(memory, variables, arrays);
}

/** The procedure that the next statement is in. */
export const currentProcedure = ({ program, address }: Machine): Procedure | undefined => procedureAt(program, address);

export const outermostCall = (machine: Machine): CallState | undefined =>
  machine.callsAt(machine.returnAddresses.subarray(0, 1))[0];

/** `variables` are those of the main program to show. */
export function inspect(machine: Machine, { variables }: { readonly variables: Iterable<Variable> }): Inspection {
  const { instruction, returnAddresses, runtime } = machine;
  const procedure = currentProcedure(machine);
  return {
    place: placeOf(instruction.line, instruction.at),
    locals: procedure && { procedure: procedure.title, ...readLocals(runtime.memory, procedure) },
    globals: readGlobals(runtime.memory, variables),
    calls: machine.callsAt(returnAddresses.subarray(-MOST_CALLS)),
    depth: returnAddresses.length,
  };
}

/** For stepping over calls: gives a test of whether the machine is outside every call that it makes from now on. */
export function outsideNewCalls(machine: Machine): () => boolean {
  const before = machine.returnAddresses.slice();
  return () => {
    const now = machine.returnAddresses;
    return now.length <= before.length && now.at(-1) === before[now.length - 1];
  };
}
