import { Graph } from "../resolver/graph.js";
import { addTo } from "../text/search.js";
import { fallsThrough, labelsOf, type Op, placesOf } from "./ops.js";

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
  routineOf(index: number): number {
    return this.routines[index] as number;
  }

  routineCalledBy(call: number): number {
    return this.routineOf(this.callees.get(call) as number);
  }

  /** Finds the routines of these ops, and all that call them, however indirectly. */
  routinesLeadingTo(indexes: readonly number[]): Set<number> {
    const found = new Set(indexes.map((index) => this.routineOf(index)));
    for (const routine of found) for (const call of this.callsInto.get(routine) ?? []) found.add(this.routineOf(call));
    return found;
  }

  /**
   * Lists the routine and all that it calls, however indirectly, or gives undefined if that takes more than a few
   * calls.
   */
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

  /** Lists the GOSUBs that can be made again before they have returned. */
  recursiveCalls(): number[] {
    const graph = new Graph(this.ops.length);
    for (const [from, targets] of this.after) for (const to of targets) graph.addEdge(from, to);
    for (const [call, callee] of this.callees) graph.addEdge(call, callee);
    const components = graph.components();
    return [...this.callees].flatMap(([call, callee]) => (components[call] === components[callee] ? call : []));
  }
}
