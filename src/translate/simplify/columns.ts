import { OpGraph } from "../flow.js";
import type { Op, OpOf } from "../ops.js";
import { numberIn, pair, termOf } from "../terms.js";
import type { Subroutines } from "./subroutines.js";
import type { OpWriter } from "./writer.js";

const UNKNOWN = -1;
/** The widest field that PRINT can be given, since the originals keep a width in part of a byte. */
const WIDEST = 63;
/** More spaces than this are printed by a subroutine. */
const MOST_SPACES = 80;

function columnAfter(op: Op, column: number): number {
  if (op.kind === "newline" || op.kind === "input") return 0;
  if (column === UNKNOWN) return column;
  if (op.kind === "text") return column + op.text.length;
  if (op.kind === "number") return op.columns === undefined ? UNKNOWN : column + op.columns;
  if (op.kind !== "tab") return column;
  return op.value.kind === "number" ? Math.max(column, op.value.value) : UNKNOWN;
}

/** Finds the cursor's column before each op that a run reaches. */
function findColumns(ops: readonly Op[]): Map<number, number> {
  const graph = new OpGraph(ops);
  const moving = ops.flatMap((op, index) => (columnAfter(op, 1) === 1 && op.kind !== "tab" ? [] : index));
  const printing = graph.routinesLeadingTo(moving);
  const columns = new Map<number, number>();
  const returnedAt = new Map<number, number>();
  const pending = new Set<number>();
  const merge = (known: Map<number, number>, key: number, column: number): boolean => {
    const before = known.get(key);
    known.set(key, before === undefined || before === column ? column : UNKNOWN);
    return known.get(key) !== before;
  };
  const flow = (index: number, column: number): unknown => merge(columns, index, column) && pending.add(index);
  flow(0, 0);
  for (const index of pending) {
    pending.delete(index);
    const [op, column, routine] = [ops[index] as Op, columns.get(index) as number, graph.routineOf(index)];
    let after: number | undefined = columnAfter(op, column);
    if (op.kind === "gosub") {
      flow(graph.callees.get(index) as number, column);
      if (printing.has(graph.routineCalledBy(index))) after = returnedAt.get(graph.routineCalledBy(index));
    } else if (op.kind === "return" && merge(returnedAt, routine, column)) {
      for (const call of graph.callsInto.get(routine) ?? []) if (columns.has(call)) pending.add(call);
    }
    if (after !== undefined) for (const to of graph.after.get(index) ?? []) flow(to, after);
  }
  return columns;
}

function writeTab(w: OpWriter, subroutines: Subroutines, { value }: OpOf<"tab">, column: number): void {
  const spaces = pair(value, "-", column);
  if (column === UNKNOWN)
    w.refuse(`the column before this TAB cannot be worked out, and ${w.target.name} does not keep count`);
  else if (spaces.kind === "number" && spaces.value <= MOST_SPACES)
    w.emit({ kind: "text", text: " ".repeat(Math.max(0, spaces.value)) });
  else subroutines.call("spaces", spaces);
}

function writeNumber(w: OpWriter, subroutines: Subroutines, op: OpOf<"number">): void {
  const [value, width] = [numberIn(op.value), numberIn(op.width) ?? Infinity];
  const { widthItems } = w.target.printing;
  if (value !== undefined && width <= MOST_SPACES && (widthItems || width > 1))
    w.emit({ kind: "text", text: String(value).padStart(width) });
  else if (width <= (widthItems ? WIDEST : 1)) w.emit(op);
  else {
    const held = w.repeatable(op.value);
    subroutines.call("padding", op.width, held);
    w.emit({ ...op, value: held, width: termOf(0) });
  }
}

/** Replaces each TAB, and each width that the target cannot be given, with spaces. */
export function settleColumns(ops: readonly Op[], subroutines: Subroutines, w: OpWriter): Op[] {
  const columns = ops.some(({ kind }) => kind === "tab") ? findColumns([...ops, ...subroutines.ops]) : undefined;
  return ops.flatMap((op, index) => {
    if (op.kind === "tab") return w.capture(op.origin, () => writeTab(w, subroutines, op, columns?.get(index) ?? 0));
    return op.kind === "number" ? w.capture(op.origin, () => writeNumber(w, subroutines, op)) : op;
  });
}
