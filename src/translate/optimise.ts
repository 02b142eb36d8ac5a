import { Liveness } from "./flow.js";
import { fallsThrough, type Label, labelsOf, type Op, type OpOf, placesOf, variableSetBy, withTerms } from "./ops.js";
import { opposite, type Term, type VirtualVariable, withParts } from "./terms.js";

/** Drops what no run reaches, and the labels that nothing names. */
function prune(ops: readonly Op[]): Op[] {
  const placeOf = placesOf(ops);
  const reached = new Set([0]);
  const named = new Set<Label>();
  for (const index of reached) {
    const op = ops[index] as Op;
    if (fallsThrough(op)) reached.add(index + 1);
    for (const label of labelsOf(op)) {
      named.add(label);
      reached.add(placeOf(label));
    }
  }
  const isNeeded = (op: Op): boolean => (op.kind === "label" ? named.has(op.label) : !("text" in op) || op.text !== "");
  return ops.filter((op, index) => reached.has(index) && isNeeded(op));
}

/** Sends each jump past the GOTOs that it leads to, drops a jump to the next op, and inverts a branch over a GOTO. */
function shorten(ops: readonly Op[]): Op[] {
  const placeOf = placesOf(ops);
  /** For each op, this holds the index of the first op from there on that is neither a label nor a forward GOTO. */
  const landings = new Int32Array(ops.length + 1).fill(ops.length);
  for (let index = ops.length - 1; index >= 0; index--) {
    const op = ops[index] as Op;
    const next = op.kind === "label" ? index + 1 : op.kind === "goto" ? placeOf(op.to) : index;
    landings[index] = next > index ? (landings[next] as number) : index;
  }
  const landingOf = (label: Label): number => landings[placeOf(label)] as number;
  const endOf = (label: Label): Label => (ops[landingOf(label) - 1] as OpOf<"label">).label;

  const result: Op[] = [];
  for (let index = 0; index < ops.length; index++) {
    const [op, following] = [ops[index] as Op, ops[index + 1]];
    const landing = op.kind === "goto" || op.kind === "branch" ? landingOf(op.to) : -1;
    if (landing === landings[index + 1]) continue;
    const there = ops[landing];
    if (op.kind === "goto" && (there?.kind === "return" || there?.kind === "end"))
      result.push({ kind: there.kind, origin: op.origin });
    else if (op.kind === "branch" && following?.kind === "goto" && landing === landings[index + 2]) {
      result.push({ ...op, test: opposite(op.test), to: endOf(following.to) });
      index++;
    } else result.push("to" in op ? { ...op, to: endOf(op.to) } : op);
  }
  return result;
}

/** Rewrites the program with fewer jumps, and without the ops that no run reaches. */
export const tidy = (ops: readonly Op[]): Op[] => prune(shorten(prune(ops)));

/** Drops the added assignments whose values are never read. */
function withoutIdleAssignments(ops: readonly Op[]): Op[] {
  const liveness = new Liveness(ops);
  const dropped = new Set<number>();
  for (const [variable, { writes }] of liveness.usages) {
    const idle = new Set(writes.filter((index) => (ops[index] as OpOf<"let">).isAdded));
    if (idle.size === 0 || liveness.isSpent) continue;
    liveness.walk(variable, (index) => {
      idle.delete(index);
      return idle.size > 0;
    });
    for (const index of idle) dropped.add(index);
  }
  return ops.filter((_, index) => !dropped.has(index));
}

/** Propagates copies: a temporary that only copies a variable, which stays the same meanwhile, is replaced by it. */
function withoutCopies(ops: readonly Op[]): Op[] {
  const liveness = new Liveness(ops);
  const originals = new Map<Term, Term>();
  const resolved = (term: Term): Term => {
    let end = term;
    for (let next = originals.get(end); next; next = originals.get(end)) end = next;
    return withParts(end, resolved);
  };
  for (const [variable, { reads, writes }] of liveness.usages) {
    const op = ops[writes[0] ?? 0] as Op;
    if (variable.name !== "" || writes.length !== 1 || op.kind !== "let") continue;
    const source = resolved(op.value);
    if (source.kind !== "virtual" || source === variable || liveness.isSpent) continue;
    const maySet = liveness.setBy(source);
    // A recursive call that sets the variable again sets its own, so the caller's has to outlast all of it.
    const outlasts = (index: number, isPassed: boolean): boolean =>
      isPassed || (variable.isPerCall && ops[index]?.kind === "gosub");
    const staysSame = (index: number, isPassed: boolean): boolean =>
      index > 0 && variableSetBy(ops[index] as Op) !== source && !(outlasts(index, isPassed) && maySet(index));
    if (!liveness.walk(variable, staysSame)) continue;
    originals.set(variable, source);
    for (const index of reads) liveness.usageOf(source).reads.push(index);
  }
  return ops.flatMap((op) => (originals.has(variableSetBy(op) as VirtualVariable) ? [] : withTerms(op, resolved)));
}

/** Drops the test from `IF A<>B THEN B=A`, which is how a parameter's value is copied back. */
function withoutNeedlessTests(ops: readonly Op[]): Op[] {
  return ops.filter((op, index) => {
    const [copy, after] = [ops[index + 1], ops[index + 2]];
    if (op.kind !== "branch" || copy?.kind !== "let" || after?.kind !== "label" || after.label !== op.to) return true;
    return !(op.test.operator === "=" && op.test.left === copy.value && op.test.right === copy.target);
  });
}

export const optimise = (ops: readonly Op[]): Op[] =>
  tidy(withoutNeedlessTests(withoutCopies(withoutIdleAssignments(tidy(ops)))));
