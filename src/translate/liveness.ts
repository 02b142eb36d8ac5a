import { describeRecursion } from "../check/originals.js";
import type { HistoricDialect } from "../language/dialect.js";
import { addTo } from "../text/search.js";
import { OpGraph } from "./op-graph.js";
import { type Op, termsOf, variableSetBy } from "./ops.js";
import { type VirtualVariable, variablesIn } from "./terms.js";
import type { Reporter } from "./translation.js";

/** The indexes of the ops that read and set a variable. */
interface Usage {
  readonly reads: number[];
  readonly writes: number[];
}

/** Called for each op after which the variable is live. `isPassed` says that the op is a GOSUB that never sets it. */
type Visitor = (index: number, isPassed: boolean) => boolean;

/** Searches are cut short once they have visited this many ops for each op of the program. */
const MOST_EFFORT = 64;

/**
 * Finds where each variable is live, which means that its value may yet be read. One that is live at op 0 must start as
 * 0.
 */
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
    const usage = this.usages.get(variable) ?? { reads: [], writes: [] };
    this.usages.set(variable, usage);
    return usage;
  }

  /** Makes a function that tells whether the GOSUB at an index may set the variable. */
  setBy(variable: VirtualVariable): (call: number) => boolean {
    const { graph } = this;
    let direct: Set<number> | undefined;
    let setters: Set<number> | undefined;
    return (call) => {
      const writers = direct ?? new Set(this.usageOf(variable).writes.map((index) => graph.routineOf(index)));
      direct = writers;
      // These two short cuts save a climb through all the callers, which is long in a deep chain of calls.
      if (writers.has(graph.routineCalledBy(call))) return true;
      const below = graph.fewRoutinesFrom(graph.routineCalledBy(call));
      if (below) return below.some((routine) => writers.has(routine));
      if (!setters) {
        setters = graph.routinesLeadingTo(this.usageOf(variable).writes);
        this.effort += setters.size;
      }
      return setters.has(graph.routineCalledBy(call));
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

/** Notes the first recursion, and refuses any that would overwrite a value that the source keeps for each call. */
export function checkRecursion(ops: readonly Op[], target: HistoricDialect, reporter: Reporter): void {
  const liveness = new Liveness(ops);
  const recursive = new Set(liveness.graph.recursiveCalls());
  const [first] = recursive;
  if (first === undefined) return;
  reporter.note("recursion", ops[first]?.origin, describeRecursion(target));
  for (const [variable, { writes }] of liveness.usages) {
    if (!variable.isPerCall || liveness.walk(variable, (index, isPassed) => isPassed || !recursive.has(index)))
      continue;
    const message = `a value that is worked out here must outlast a recursive call, but ${target.name} has only one of each variable`;
    reporter.refuse(ops[writes[0] ?? 0]?.origin, message);
  }
}
