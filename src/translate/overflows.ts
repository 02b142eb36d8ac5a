import { type HistoricDialect, wholeNumbersOf } from "../language/dialect.js";
import { ARITHMETIC } from "../language/operators.js";
import { type Bounds, describeBounds, isWithin } from "../text/bounds.js";
import { withCommas } from "../text/wording.js";
import { OpGraph } from "./flow.js";
import { type Op, type Origin, termsOf } from "./ops.js";
import { operatorOf, type Term, type VirtualVariable, variablesIn } from "./terms.js";
import type { Reporter } from "./translation.js";

/** Each of the two searches gives up after this many ops and copied values, and then refuses nothing more. */
const MOST_WORK = 1_000_000;

export function rangeOf(target: HistoricDialect): Bounds {
  return { min: target.original.leastNumber, max: wholeNumbersOf(target).max };
}

/** Words a refusal. `what` is a number, or a calculation and its result. */
export const tooLarge = (what: string, target: HistoricDialect): string =>
  `${what} is too large for ${target.name}, whose numbers run from ${describeBounds(rangeOf(target))}`;

export const describeResult = (sum: string, value: number): string =>
  Number.isSafeInteger(value) ? `${sum} gives ${withCommas(value)}, which` : sum;

/** The values that are known, of variables and, by their indexes, of cells. */
type Known = Map<VirtualVariable | number, number>;

/** Evaluates ops as far as their values are known. An answer to INPUT and a random number never are. */
class Evaluator {
  /** The first result beyond the range in the op that was last performed. */
  overflow: string | undefined;

  constructor(
    readonly graph: OpGraph,
    private readonly range: Bounds,
  ) {}

  valueOf(term: Term, known: Known): number | undefined {
    if (term.kind === "number") return term.value;
    if (term.kind === "virtual") return known.get(term);
    if (term.kind === "SIZE") return undefined;
    const first = this.valueOf(term.kind === "pair" ? term.left : term.inner, known);
    const second = term.kind === "pair" ? this.valueOf(term.right, known) : 0;
    if (first === undefined || second === undefined || term.kind === "RND") return undefined;
    if (term.kind === "cell") return known.get(first);
    const value =
      term.kind === "pair" ? ARITHMETIC[term.operator](first, second) : term.kind === "ABS" ? Math.abs(first) : -first;
    if (isWithin(value, this.range)) return value + 0;
    const sum =
      term.kind === "pair" ? `${first} ${operatorOf(term.operator)} ${second}` : `changing the sign of ${first}`;
    // A division by zero ends the source's run too.
    if (Number.isFinite(value)) this.overflow ??= describeResult(sum, value);
    return undefined;
  }

  /** Applies an op to `known`, and gives the ops that may be next: for a GOSUB its subroutine, and for a RETURN none. */
  perform(index: number, known: Known): number[] {
    const { ops, after, callees } = this.graph;
    const [op, next] = [ops[index] as Op, after.get(index) ?? []];
    this.overflow = undefined;
    if (op.kind === "gosub") return [callees.get(index) as number];
    if (op.kind === "branch" || op.kind === "table") {
      const value = this.valueOf(op.kind === "branch" ? op.test : op.value, known) ?? -1;
      const taken = next[op.kind === "branch" ? value : value - 1];
      return taken === undefined ? next : [taken];
    }
    const value = "value" in op ? this.valueOf(op.value, known) : undefined;
    if (op.kind === "number") this.valueOf(op.width, known);
    if (!("target" in op)) return next;
    const key = op.target.kind === "virtual" ? op.target : this.valueOf(op.target.inner, known);
    if (key === undefined) forgetCells(known);
    else if (value === undefined) known.delete(key);
    else known.set(key, value);
    return next;
  }
}

function forgetCells(known: Known): void {
  for (const key of known.keys()) if (typeof key === "number") known.delete(key);
}

type Report = (origin: Origin | undefined, overflow: string) => void;

/**
 * Follows the part that all runs share, and gives the op at which that stops, unless the run is over. It stops at an
 * INPUT that comes round again, since the user may leave at any round.
 */
function runSharedPart(evaluator: Evaluator, known: Known, report: Report): number | undefined {
  const { ops } = evaluator.graph;
  const calls: number[] = [];
  const asked = new Set<Op>();
  let index: number | undefined = 0;
  for (let work = 0; index !== undefined && work < MOST_WORK; work++) {
    const op = ops[index] as Op;
    if (asked.has(op)) break;
    if (op.kind === "input") asked.add(op);
    if ("target" in op && op.target.kind === "cell" && evaluator.valueOf(op.target.inner, known) === undefined)
      work += known.size;
    const next = evaluator.perform(index, known);
    if (evaluator.overflow) {
      // An added subroutine has no place of its own in the source.
      report(op.origin ?? calls.map((call) => ops[call]?.origin).findLast(Boolean), evaluator.overflow);
      return undefined;
    }
    if (next.length > 1) break;
    if (op.kind === "gosub") calls.push(index);
    index = op.kind === "return" && calls.length > 0 ? (calls.pop() as number) + 1 : next[0];
  }
  return index;
}

/** Propagates constants from `start`, and reports each op that overflows whichever path leads to it. */
function followAllPaths(evaluator: Evaluator, start: number, initial: Known, report: Report): void {
  const { graph } = evaluator;
  /** What is known on every arrival at an op where paths join or part. */
  const arrivals = new Map([[start, initial]]);
  const pending = new Set([start]);
  const overflows = new Map<Op, string | undefined>();
  let work = 0;

  function arrive(index: number, known: Known): void {
    const before = arrivals.get(index);
    const common = new Map(before ? [...before].filter(([key, value]) => known.get(key) === value) : known);
    work += 1 + (before ?? known).size;
    if (common.size === before?.size) return;
    arrivals.set(index, common);
    pending.add(index);
  }

  for (const first of pending) {
    pending.delete(first);
    const known = new Map(arrivals.get(first));
    for (let index = first; ; index++) {
      // What has been found so far may not hold on the paths that are left.
      if (++work > MOST_WORK) return;
      const op = graph.ops[index] as Op;
      const next = evaluator.perform(index, known);
      overflows.set(op, evaluator.overflow);
      const calls = op.kind === "return" ? (graph.callsInto.get(graph.routineOf(index)) ?? []) : [];
      const isJoin = graph.ops[index + 1]?.kind === "label" || arrivals.has(index + 1);
      if (next.length === 1 && next[0] === index + 1 && !isJoin) continue;
      for (const to of [...next, ...calls.map((call) => call + 1)]) arrive(to, known);
      break;
    }
  }
  for (const [{ origin }, overflow] of overflows) if (origin && overflow) report(origin, overflow);
}

/** Refuses arithmetic on variables whose values are known before the run, if its result is beyond the target's range. */
export function checkOverflows(ops: readonly Op[], target: HistoricDialect, reporter: Reporter): void {
  const evaluator = new Evaluator(new OpGraph(ops), rangeOf(target));
  const report: Report = (origin, overflow) => reporter.refuse(tooLarge(overflow, target), origin);
  const variables = ops.flatMap(termsOf).flatMap(variablesIn);
  const known: Known = new Map(variables.map((variable) => [variable, 0]));
  const fork = runSharedPart(evaluator, known, report);
  forgetCells(known);
  if (fork !== undefined) followAllPaths(evaluator, fork, known, report);
}
