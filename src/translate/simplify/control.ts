import { wholeNumbersOf } from "../../language/dialect.js";
import { NUMBER_TYPES } from "../../language/numbers.js";
import {
  firstDataItemFrom,
  instructionAt,
  type LoopStart,
  NOWHERE,
  type Operand,
  type OperationOf,
} from "../../lowering/instructions.js";
import type { Procedure, Variable } from "../../resolver/symbols.js";
import { getOrAdd } from "../../text/search.js";
import { listed, quoted } from "../../text/wording.js";
import type { Label } from "../ops.js";
import { type Destination, newTemporary, numberIn, pair, type Term, termOf, testOf } from "../terms.js";
import { constantOf } from "./arrays.js";
import type { Values } from "./values.js";
import type { OpWriter } from "./writer.js";

interface LoopState {
  readonly counter: Destination;
  readonly limit: Term;
  readonly step: Term;
}

/** Writes FOR, READ, ON, GOSUB and computed jumps, which the targets lack or do otherwise, as tests and jumps. */
export class Control {
  private readonly loops = new Map<number, LoopState>();
  /** READ calls a subroutine, which counts the items that it has given and jumps to the line that sets the next. */
  private reader: Label | undefined;
  private readonly itemsGiven = newTemporary();
  private readonly item = newTemporary();
  /** The line number that a computed jump has worked out. */
  private readonly wanted = newTemporary();
  /** For each procedure that may be left with a GOSUB of its own open, a flag that is set while it is being left. */
  private readonly leaving = new Map<Procedure | undefined, Destination>();

  constructor(
    private readonly w: OpWriter,
    private readonly values: Values,
  ) {
    for (const { procedure, end } of w.program.procedureBodies)
      if (procedure.hasGosub && w.reachability.mayBeInSubroutine(end - 1)) this.leaving.set(procedure, newTemporary());
  }

  /** A NEXT may stand above its FOR, so a loop's state is made for whichever comes first. */
  private stateOf(address: number): LoopState {
    const { loops, values } = this;
    const { counter, limit, step } = instructionAt(this.w.program, address).operation as LoopStart;
    const kept = (operand: Operand): Term => termOf(constantOf(operand) ?? newTemporary(true));
    return getOrAdd(loops, address, () => ({
      counter: values.virtual(counter as Variable),
      limit: kept(limit),
      step: kept(step),
    }));
  }

  /** Jumps when the value is past the limit or, if `wanted` is false, when it is not. */
  private compare(value: Term, { limit, step }: LoopState, wanted: boolean, to: Label): void {
    const { w } = this;
    const [above, below] = wanted ? ([">", "<"] as const) : (["<=", ">="] as const);
    w.when(testOf(step, ">=", 0), () => w.branch(testOf(value, above, limit), to));
    w.when(testOf(step, "<", 0), () => w.branch(testOf(value, below, limit), to));
  }

  /** `nowhere` is where a run goes when it skips a loop that has no NEXT. */
  startLoop(address: number, operation: LoopStart, nowhere: Label): void {
    const { w, values } = this;
    const state = this.stateOf(address);
    const from = values.term(operation.from);
    w.set(state.counter, from, false);
    for (const part of ["limit", "step"] as const) {
      const [kept, value] = [state[part], values.term(operation[part])];
      if (kept.kind === "virtual") w.set(kept, value);
    }
    const skip = operation.to === NOWHERE ? nowhere : operation.to;
    this.compare(from.kind === "number" ? from : state.counter, state, true, skip);
  }

  next(address: number, { counter: named }: OperationOf<"next">): void {
    const { w } = this;
    const loops = w.reachability.loopsClosedAt(address, named);
    const [loop] = loops ?? [];
    if (loop === undefined || loops?.length !== 1) {
      const rows = loops?.map((each) => instructionAt(w.program, each).line.row);
      const which = rows ? `, in rows ${listed(rows, "and", 5)} of the file` : ", since so many are left by jumps";
      w.refuse(loops?.length === 0 ? "no FOR is open at this NEXT" : `this NEXT may close more than one FOR${which}`);
      return;
    }
    const state = this.stateOf(loop);
    const { counter, limit, step } = state;
    const { original } = w.target;
    const integers = wholeNumbersOf(w.target);
    const [last, size] = [numberIn(limit) ?? 0, numberIn(step) ?? 0];
    // A counter that would leave the range stays as it is.
    if (last + size > integers.max) w.branch(testOf(counter, ">", integers.max - size), address + 1);
    if (last + size < original.leastNumber) w.branch(testOf(counter, "<", original.leastNumber - size), address + 1);
    w.set(counter, pair(counter, "+", step), false);
    this.compare(counter, state, false, loop + 1);
  }

  read(target: Destination): void {
    const { w } = this;
    if (w.program.data.length === 0) w.refuse("there is no DATA for this READ");
    this.reader ??= w.newLabel();
    w.emit({ kind: "gosub", to: this.reader });
    w.set(target, this.item, false);
  }

  /** Makes the next READ take the first item at or after an address. */
  rewind(address: number): void {
    this.w.set(this.itemsGiven, firstDataItemFrom(this.w.program, address));
  }

  /** Writes the subroutine for READ, if anything has called it. */
  writeReader(): void {
    const { w, itemsGiven: given, reader } = this;
    if (reader === undefined) return;
    const items = w.program.data.map(({ text, quoted: isQuoted, address }) => {
      w.origin = instructionAt(w.program, address);
      const value = isQuoted ? undefined : NUMBER_TYPES.long.parse(text);
      if (value !== undefined) return this.values.literal(value);
      return w.refuse(`the DATA item ${quoted(text)} is a string, and ${w.target.name} has only numbers`);
    });
    w.origin = undefined;
    const entries = [...items, "no more"].map(() => w.newLabel());
    w.mark(reader);
    w.set(given, pair(given, "+", 1));
    // ABS shows `check` and `renumber` that the jump stays in the table.
    const value: Term = w.target.syntax.wordLists.values.includes("ABS") ? { kind: "ABS", inner: given } : given;
    w.emit({ kind: "table", value, entries });
    entries.forEach((label, index) => {
      const item = items[index];
      w.mark(label);
      if (item) w.set(this.item, item, false);
      w.emit({ kind: item ? "return" : "end" });
    });
  }

  setLeaving(value: number): void {
    const flag = this.leaving.get(this.w.procedure);
    if (flag) this.w.set(flag, value);
  }

  /** Once its procedure is being left, each open GOSUB returns in turn. */
  gosub(to: Label): void {
    const { w } = this;
    const flag = this.leaving.get(this.w.procedure);
    w.emit({ kind: "gosub", to });
    if (flag) w.when(testOf(flag, "<>", 0), () => w.emit({ kind: "return" }));
  }

  /** Writes the tests that take each computed jump to its line. Those of a RESTORE are a subroutine. */
  writeDispatchers(): void {
    const { w } = this;
    for (const { node, lines, isWide, isRestore } of w.reachability.jumpTargets) {
      w.mark(node);
      for (const { number, address } of lines) {
        const test = testOf(this.wanted, "=", number);
        if (isRestore) w.when(test, () => this.rewind(address));
        else w.emit({ kind: "branch", test, to: address, isGuess: isWide });
      }
      w.emit({ kind: isRestore ? "return" : "end" });
    }
  }

  computed(operation: OperationOf<"jump" | "restore">, address: number): void {
    const { w } = this;
    const targets = w.reachability.targetsOf(operation, address);
    w.set(this.wanted, this.values.term(operation.line));
    const message = "too many lines lie within the reach of this computed jump and those before it; use ON instead";
    if (!targets) w.refuse(message, operation.at);
    else if (operation.kind === "restore") w.emit({ kind: "gosub", to: targets.node });
    else if (operation.isCall) this.gosub(targets.node);
    else w.goto(targets.node);
  }

  /** Writes an ON. One GOSUB leads to all the tests, so that a subroutine cannot disturb those that follow its own. */
  choose({ selector, isCall, choices }: OperationOf<"choose">, after: Label): void {
    const { w } = this;
    const value = w.repeatable(this.values.term(selector));
    if (isCall) {
      const tests = w.newLabel();
      this.gosub(tests);
      w.goto(after);
      w.mark(tests);
    }
    for (const [index, { to }] of choices.entries()) w.branch(testOf(value, "=", index + 1), to);
    if (isCall) w.emit({ kind: "return" });
  }
}
