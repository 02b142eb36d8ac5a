// What follows from the calls between procedures: which recurse, which change their arguments, and which are refused.

import type { Expression, ParsedLine, Reference, Statement } from "../parser/tree.js";
import { SyntaxFault } from "../parser/tree.js";
import { addTo } from "../text/search.js";
import { type Bindings, siteOf } from "./bindings.js";
import type { Faults } from "./blocks.js";
import { Graph } from "./graph.js";
import { isStored, type Parameter, type Procedure, type Scope, type Stored } from "./symbols.js";

/** A use of a procedure. */
export interface Call {
  readonly caller: Scope;
  readonly callee: Procedure;
  readonly args: readonly (Expression | undefined)[];
  readonly line: ParsedLine;
  readonly statement: Statement;
}

/** For each variable and array, the procedures whose own statements read it, and those whose statements set it. */
export type Accesses = Readonly<Record<"read" | "set", Map<Stored, Scope[]>>>;

/** An argument that is passed by reference: a variable, an array, or a cell of one. */
interface Passing extends Call {
  readonly argument: Reference;
  readonly symbol: Stored;
  readonly parameter: Parameter;
}

function passingsIn(bindings: Bindings, calls: readonly Call[]): Passing[] {
  return calls.flatMap((call) =>
    call.callee.parameters.flatMap((parameter, index) => {
      const argument = call.args[index];
      if (argument?.kind !== "name" || parameter.isByValue) return [];
      const symbol = bindings.meaningOf(argument);
      return symbol && isStored(symbol) ? { ...call, argument, symbol, parameter } : [];
    }),
  );
}

/** Marks the procedures that can call themselves, and gives their parameters and results separate carriers. */
export function findRecursion(bindings: Bindings, calls: readonly Call[]): void {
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
export function followChanges(bindings: Bindings, calls: readonly Call[], { set }: Accesses): void {
  const givenTo = new Map<Stored, Passing[]>();
  for (const passing of passingsIn(bindings, calls)) addTo(givenTo, passing.parameter.symbol, passing);
  for (const changed of set.keys()) {
    for (const { symbol, line, argument, caller } of givenTo.get(changed) ?? []) {
      symbol.definition ??= siteOf(line, argument);
      addTo(set, symbol, caller);
    }
  }
  for (const { procedure } of bindings.scopes) {
    for (const parameter of procedure?.parameters ?? []) parameter.isChanged = set.has(parameter.symbol);
  }
}

/**
 * Arguments are copied in and out, which differs from passing by reference only if a call has two names for one
 * variable, uses both, and sets either. This refuses those calls. Any cell of an array counts as the array.
 */
export function refuseAliases(bindings: Bindings, calls: readonly Call[], accesses: Accesses, faults: Faults): void {
  const callers = new Map<Scope, Scope[]>();
  for (const { caller, callee } of calls) addTo(callers, callee.scope, caller);
  const withCallers = (scopes: readonly Scope[] = []): Set<Scope> => {
    const reached = new Set(scopes);
    for (const scope of reached) for (const caller of callers.get(scope) ?? []) reached.add(caller);
    return reached;
  };
  const passingsOf = new Map<Stored, Passing[]>();
  for (const passing of passingsIn(bindings, calls)) {
    const { isChanged, symbol } = passing.parameter;
    if (isChanged || symbol.firstRead) addTo(passingsOf, passing.symbol, passing);
  }
  for (const [symbol, passings] of passingsOf) {
    const outlivesCalls = !symbol.scope.procedure || symbol.isStatic;
    const readers = withCallers(outlivesCalls ? accesses.read.get(symbol) : []);
    const setters = withCallers(outlivesCalls ? accesses.set.get(symbol) : []);
    for (const { callee, args, argument, parameter, statement } of passings) {
      // A whole array really is passed by reference.
      if (parameter.symbol.kind === "array") continue;
      const isShared = setters.has(callee.scope) || (parameter.isChanged && readers.has(callee.scope));
      const twin = callee.parameters.find((other, index) => {
        const given = args[index];
        if (other === parameter || other.isByValue || other.symbol.kind !== symbol.kind) return false;
        const clashes = other.isChanged || (parameter.isChanged && other.symbol.firstRead);
        return clashes && given && bindings.meaningOf(given) === symbol;
      });
      if (!(isShared || twin) || faults.has(statement)) continue;
      const name = argument.args ? `${argument.name}()` : argument.name;
      const message =
        `${callee.title} would use ${name} both as ${parameter.symbol.name} and as ${twin?.symbol.name ?? name}, and ` +
        "change it, but here a parameter is a copy until the call returns; put this argument in brackets to pass its value";
      faults.set(statement, new SyntaxFault("aliased-argument", argument, message));
    }
  }
}
