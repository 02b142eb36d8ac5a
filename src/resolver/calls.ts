// What follows from the calls between procedures: which recurse, which change their arguments, and which are refused.

import { type Expression, type ParsedLine, type Reference, type Statement, SyntaxFault } from "../parser/tree.js";
import { addTo, getOrAdd, reachedFrom } from "../text/search.js";
import { type Bindings, siteOf } from "./bindings.js";
import type { Faults } from "./blocks.js";
import { Graph } from "./graph.js";
import { isStored, type Meaning, type Parameter, type Procedure, type Scope, type Stored } from "./symbols.js";

export interface Call {
  readonly caller: Scope;
  readonly callee: Procedure;
  readonly args: readonly (Expression | undefined)[];
  readonly line: ParsedLine;
  readonly statement: Statement;
}

/** A place where a procedure's own statement names a variable or an array. */
interface Access {
  readonly scope: Scope;
  readonly reference: Reference;
}

export type Accesses = Readonly<Record<"read" | "set", Map<Stored, Access[]>>>;

/** An argument that is passed by reference: a variable, an array, or a cell of one. */
interface Passing extends Call {
  readonly argument: Reference;
  readonly symbol: Stored;
  readonly parameter: Parameter;
}

export function followCalls(bindings: Bindings, calls: readonly Call[], accesses: Accesses, faults: Faults): void {
  const passings = calls.flatMap((call) =>
    call.callee.parameters.flatMap((parameter, index) => {
      const argument = call.args[index];
      if (argument?.kind !== "name" || parameter.isByValue) return [];
      const symbol = bindings.meaningOf(argument);
      return symbol && isStored(symbol) ? { ...call, argument, symbol, parameter } : [];
    }),
  );
  findRecursion(bindings, calls);
  followChanges(bindings, passings, accesses);
  if (bindings.syntax.passesByReference) refuseAliases(bindings, calls, passings, accesses, faults);
}

/** Marks the procedures that can call themselves, and gives their parameters and results separate carriers. */
function findRecursion(bindings: Bindings, calls: readonly Call[]): void {
  const nodes = new Map(bindings.scopes.map((scope, index) => [scope, index]));
  const edges = calls.map(({ caller, callee }) => [nodes.get(caller) ?? 0, nodes.get(callee.scope) ?? 0] as const);
  const graph = new Graph(nodes.size);
  for (const [from, to] of edges) graph.addEdge(from, to);
  const components = graph.components();
  for (const [from, to] of edges) {
    const procedure = bindings.scopes[to]?.procedure;
    if (!procedure || procedure.isRecursive || components[from] !== components[to]) continue;
    procedure.isRecursive = true;
    for (const passed of procedure.result ? [...procedure.parameters, procedure.result] : procedure.parameters) {
      passed.carrier = bindings.newCarrier(passed.symbol);
    }
  }
}

/** An argument that a procedure may change counts as set, and may in turn be a parameter of the caller's. */
function followChanges(bindings: Bindings, passings: readonly Passing[], { set }: Accesses): void {
  const givenTo = new Map<Stored, Passing[]>();
  for (const passing of passings) addTo(givenTo, passing.parameter.symbol, passing);
  for (const changed of set.keys()) {
    for (const { symbol, line, argument, caller } of givenTo.get(changed) ?? []) {
      symbol.definition ??= siteOf(line, argument);
      addTo(set, symbol, { scope: caller, reference: argument });
      addTo(bindings.changedArguments, line, symbol);
    }
  }
  for (const { procedure } of bindings.scopes) {
    for (const parameter of procedure?.parameters ?? []) parameter.isChanged = set.has(parameter.symbol);
  }
}

export const describeAlias = (callee: string, argument: string, name: string, otherName: string): string =>
  `${callee} would use ${argument} both as ${name} and as ${otherName}, and change it, ` +
  "but here a parameter is a copy until the call returns; put this argument in brackets to pass its value";

/** Stands for a plain variable, a whole array, or a cell that only the run can tell. */
const ANY_CELL = "";

/** Spells a reference's subscripts, if they are all whole literals or constants. */
function cellOf(bindings: Bindings, { args = [] }: Reference): string {
  const values = args.map((each) => bindings.meaningOf(each) ?? each).map((each) => "value" in each && each.value);
  return values.every(Number.isInteger) ? values.join() : ANY_CELL;
}

/**
 * Arguments are copied in and out, which differs from passing by reference only if a call has two names for one
 * variable or cell, uses both, and sets either. This refuses those calls. Two cells that are both arguments count as one
 * only if their subscripts are the same constants, since `EXCHANGE A(I), A(J)` must work. Lowering has the run check
 * the rest.
 */
function refuseAliases(
  bindings: Bindings,
  calls: readonly Call[],
  passings: readonly Passing[],
  accesses: Accesses,
  faults: Faults,
): void {
  const callers = new Map<Scope, Scope[]>();
  for (const { caller, callee } of calls) addTo(callers, callee.scope, caller);

  /** Makes the test of whether a call can make one of these accesses to a cell. */
  function testOf(made: readonly Access[] = []): (callee: Procedure, cell: string) => boolean {
    const byCell = new Map<string, Scope[]>();
    for (const { scope, reference } of made) addTo(byCell, cellOf(bindings, reference), scope);
    const known = new Map<Scope[], Set<Scope>>();
    const reaches = ({ scope }: Procedure, makers: Scope[] | undefined): boolean =>
      !!makers && getOrAdd(known, makers, () => reachedFrom(makers, (each) => callers.get(each) ?? [])).has(scope);
    const all = made.map(({ scope }) => scope);
    return (callee, cell) =>
      cell === ANY_CELL
        ? reaches(callee, all)
        : reaches(callee, byCell.get(ANY_CELL)) || reaches(callee, byCell.get(cell));
  }

  const [copies, receivers] = [new Map<Meaning, Passing[]>(), new Map<Meaning, Stored[]>()];
  for (const passing of passings) {
    const { isChanged, symbol } = passing.parameter;
    // A whole array really is passed by reference, so its parameter is another name for it.
    if (symbol.kind === "array") addTo(receivers, passing.symbol, symbol);
    else if (isChanged || symbol.firstRead) addTo(copies, passing.symbol, passing);
  }
  const owners = new Set(passings.map(({ symbol }) => symbol));
  for (const parameter of [...receivers.values()].flat()) owners.delete(parameter);
  for (const owner of owners) {
    const names = reachedFrom<Meaning>([owner], (name) => receivers.get(name) ?? []);
    const outlivesCalls = !owner.scope.procedure || owner.isStatic;
    const reads = testOf(outlivesCalls ? accesses.read.get(owner) : []);
    const sets = testOf(outlivesCalls ? accesses.set.get(owner) : []);
    const copied = [...names].flatMap((name) => copies.get(name) ?? []);
    for (const { callee, args, argument, parameter, statement } of copied) {
      const cell = cellOf(bindings, argument);
      const isShared = sets(callee, cell) || (parameter.isChanged && reads(callee, cell));
      const twin = callee.parameters.find((other, index) => {
        const given = args[index];
        if (other === parameter || other.isByValue || given?.kind !== "name") return false;
        const isSameCell = cell !== ANY_CELL && given.name === argument.name && cellOf(bindings, given) === cell;
        const overlaps = other.symbol.kind === owner.kind || isSameCell;
        const clashes = other.isChanged || (parameter.isChanged && other.symbol.firstRead);
        return overlaps && clashes && names.has(bindings.meaningOf(given));
      });
      if (!(isShared || twin) || faults.has(statement)) continue;
      const brackets = argument.args ? "()" : "";
      const ownName = bindings.meaningOf(argument) === owner ? argument.name : owner.name;
      const otherName = twin?.symbol.name ?? ownName + brackets;
      const message = describeAlias(callee.title, argument.name + brackets, parameter.symbol.name, otherName);
      faults.set(statement, new SyntaxFault("aliased-argument", argument, message));
    }
  }
}
