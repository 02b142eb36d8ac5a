// Analyses of ops: where control goes, where variables are live, and how calls nest.

import { describeRecursion } from "../check/originals.js";
import type { HistoricDialect } from "../language/dialect.js";
import { Graph } from "../resolver/graph.js";
import { addTo, getOrAdd, reachedFrom } from "../text/search.js";
import { fallsThrough, labelsOf, type Op, placesOf, termsOf, variableSetBy } from "./ops.js";
import { type VirtualVariable, variablesIn } from "./terms.js";
import type { Reporter } from "./translation.js";

const FEW_CALLS = 32;

/** The control-flow graph of ops, each of which goes by its index. A GOSUB leads to the op after it. */
export class OpGraph {
  readonly before = new Map<number, number[]>();
  readonly after = new Map<number, number[]>();
  /** Maps each GOSUB to the first op of its subroutine. */
  readonly callees = new Map<number, number>();
  /** Maps the first op of each subroutine to the GOSUBs that call it. */
  readonly callers = new Map<number, number[]>();
  /** These three map each routine to its RETURNs, the GOSUBs in it, and the GOSUBs into it. */
  readonly returns = new Map<number, number[]>();
  readonly callsFrom = new Map<number, number[]>();
  readonly callsInto = new Map<number, number[]>();
  private readonly routines: Int32Array;

  constructor(readonly ops: readonly Op[]) {
    const placeOf = placesOf(ops);
    const joined = new Graph(ops.length);
    ops.forEach((op, index) => {
      const jumps = op.kind === "gosub" ? [] : labelsOf(op).map(placeOf);
      for (const to of fallsThrough(op) ? [index + 1, ...jumps] : jumps) {
        addTo(this.after, index, to);
        addTo(this.before, to, index);
        joined.addEdge(index, to);
        joined.addEdge(to, index);
      }
    });
    this.routines = joined.components();
    ops.forEach((op, index) => {
      if (op.kind === "return") addTo(this.returns, this.routineOf(index), index);
      if (op.kind !== "gosub") return;
      const callee = placeOf(op.to);
      this.callees.set(index, callee);
      addTo(this.callers, callee, index);
      addTo(this.callsFrom, this.routineOf(index), index);
      addTo(this.callsInto, this.routineOf(callee), index);
    });
  }

  /** Ops that a jump joins are in one routine, so subroutines that share an ending count as one. */
  readonly routineOf = (index: number): number => this.routines[index] as number;

  readonly routineCalledBy = (call: number): number => this.routineOf(this.callees.get(call) as number);

  /** Finds the routines of these ops, and all that call them, however indirectly. */
  routinesLeadingTo(indexes: readonly number[]): Set<number> {
    const callersOf = (routine: number): number[] => (this.callsInto.get(routine) ?? []).map(this.routineOf);
    return reachedFrom(indexes.map(this.routineOf), callersOf);
  }

  /** Lists the routine and all that it calls, however indirectly, unless that takes more than a few calls. */
  fewRoutinesFrom(routine: number): number[] | undefined {
    const found = new Set([routine]);
    let left = FEW_CALLS;
    for (const caller of found) {
      const calls = this.callsFrom.get(caller) ?? [];
      left -= calls.length;
      if (left < 0) return undefined;
      for (const call of calls) found.add(this.routineCalledBy(call));
    }
    return [...found];
  }

  /**
   * Lists the GOSUBs that can be made again before they have returned, and the first in each chain of the others that
   * needs more than `most` open at once.
   */
  nestedCalls(most: number): { recursive: Set<number>; tooDeep: number[] } {
    const graph = new Graph(this.ops.length);
    for (const [from, targets] of this.after) for (const to of targets) graph.addEdge(from, to);
    for (const [call, callee] of this.callees) graph.addEdge(call, callee);
    const components = graph.components();
    const calleeOf = (call: number): number => this.callees.get(call) as number;
    const calls = [...this.callees.keys()];
    const recursive = new Set(calls.filter((call) => components[call] === components[calleeOf(call)]));
    const within = (outer: number[]): number[] => outer.filter(graph.reachableFrom(outer.map(calleeOf)));
    let deep = most === Infinity ? [] : calls.filter((call) => !recursive.has(call));
    for (let depth = 0; depth < most && deep.length > 0; depth++) deep = within(deep);
    const deeper = new Set(within(deep));
    return { recursive, tooDeep: deep.filter((call) => !deeper.has(call)) };
  }
}

/** The indexes of the ops that read and set a variable. */
interface Usage {
  readonly reads: number[];
  readonly writes: number[];
}

/** Called for each op after which the variable is live. `isPassed` says that the op is a GOSUB that never sets it. */
type Visitor = (index: number, isPassed: boolean) => boolean;

/** Searches are cut short once they have visited this many ops for each op of the program. */
const MOST_EFFORT = 64;

/** Finds where each variable is live, so that its value may yet be read. One that is live at op 0 must start as 0. */
export class Liveness {
  readonly graph: OpGraph;
  /** The variables are in the order of their first appearance. */
  readonly usages = new Map<VirtualVariable, Usage>();
  /** The ops visited so far. */
  private effort = 0;

  constructor(ops: readonly Op[]) {
    this.graph = new OpGraph(ops);
    ops.forEach((op, index) => {
      for (const read of termsOf(op).flatMap(variablesIn)) this.usageOf(read).reads.push(index);
      const variable = variableSetBy(op);
      if (variable) this.usageOf(variable).writes.push(index);
    });
  }

  get isSpent(): boolean {
    return this.effort > MOST_EFFORT * this.graph.ops.length;
  }

  usageOf(variable: VirtualVariable): Usage {
    return getOrAdd(this.usages, variable, () => ({ reads: [], writes: [] }));
  }

  /** Makes a function that tells whether the GOSUB at an index may set the variable. */
  setBy(variable: VirtualVariable): (call: number) => boolean {
    const { graph } = this;
    let writers: Set<number> | undefined;
    let setters: Set<number> | undefined;
    return (call) => {
      const routine = graph.routineCalledBy(call);
      writers ??= new Set(this.usageOf(variable).writes.map(graph.routineOf));
      // These two short cuts save a climb through all the callers, which is long in a deep chain of calls.
      if (writers.has(routine)) return true;
      const below = graph.fewRoutinesFrom(routine);
      if (below) return below.some((each) => writers?.has(each));
      if (!setters) {
        setters = graph.routinesLeadingTo(this.usageOf(variable).writes);
        this.effort += setters.size;
      }
      return setters.has(routine);
    };
  }

  /**
   * Goes back from each read until it meets a write, and gives false as soon as `visit` does. A search that has
   * entered a subroutine by its RETURN is bound to come out at the GOSUBs that sent it there, and no others.
   */
  walk(variable: VirtualVariable, visit: Visitor): boolean {
    const { graph } = this;
    const maySet = this.setBy(variable);
    const [free, bound] = [new Set<number>(), new Set<number>()];
    const [visited, entered] = [new Set<number>(), new Set<number>()];
    const waiting = new Map<number, [call: number, isBound: boolean][]>();
    const pending: [index: number, isBound: boolean][] = [];
    const reach = (index: number, isBound: boolean): void => {
      if (free.has(index) || (isBound && bound.has(index))) return;
      (isBound ? bound : free).add(index);
      pending.push([index, isBound]);
    };
    const enter = (call: number, isBound: boolean): void => {
      const [callee, routine] = [graph.callees.get(call) as number, graph.routineCalledBy(call)];
      if (!entered.has(routine)) for (const exit of graph.returns.get(routine) ?? []) reach(exit, true);
      entered.add(routine);
      if (bound.has(callee)) reach(call, isBound);
      else addTo(waiting, callee, [call, isBound]);
    };

    for (const index of this.usageOf(variable).reads) reach(index, false);
    for (let next = pending.pop(); next; next = pending.pop()) {
      const [index, isBound] = next;
      this.effort++;
      for (const [call, wasBound] of waiting.get(index) ?? []) reach(call, wasBound);
      if (!isBound) for (const call of graph.callers.get(index) ?? []) reach(call, false);
      for (const earlier of graph.before.get(index) ?? []) {
        const op = graph.ops[earlier] as Op;
        const isEntered = op.kind === "gosub" && maySet(earlier);
        if (!visited.has(earlier) && !visit(earlier, op.kind === "gosub" && !isEntered)) return false;
        visited.add(earlier);
        if (isEntered) enter(earlier, isBound);
        else if (variableSetBy(op) !== variable) reach(earlier, isBound);
      }
    }
    return true;
  }
}

/**
 * Refuses calls that are nested too deep, or that recurse and would overwrite a value that the source keeps for each
 * call. `check` cannot be left to count the depth, since it does not follow a jump that could go almost anywhere.
 */
export function checkCalls(ops: readonly Op[], target: HistoricDialect, reporter: Reporter): void {
  const { gosubDepth } = target.original;
  const liveness = new Liveness(ops);
  const { recursive, tooDeep } = liveness.graph.nestedCalls(gosubDepth);
  const depth = `calls are nested ${gosubDepth + 1} deep here, with any that the translation adds, and ${target.name} takes ${gosubDepth}`;
  for (const call of tooDeep) reporter.refuse(depth, ops[call]?.origin);
  const [first] = recursive;
  if (first === undefined) return;
  reporter.note("recursion", describeRecursion(target), ops[first]?.origin);
  const message = `a value that is worked out here must outlast a recursive call, but ${target.name} has only one of each variable`;
  for (const [variable, { writes }] of liveness.usages) {
    if (variable.isPerCall && !liveness.walk(variable, (index, isPassed) => isPassed || !recursive.has(index)))
      reporter.refuse(message, ops[writes[0] ?? 0]?.origin);
  }
}
