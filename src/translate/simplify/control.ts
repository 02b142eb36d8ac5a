// Writes the statements that the targets lack or do otherwise, as tests and jumps: FOR, READ, ON and computed jumps.

import { wholeNumbersOf } from "../../language/dialect.js";
import { NUMBER_TYPES } from "../../language/numbers.js";
import {
  firstDataItemFrom,
  instructionAt,
  type LoopStart,
  NOWHERE,
  type Operand,
  type OperationOf,
  type Program,
} from "../../lowering/instructions.js";
import type { Procedure, Variable } from "../../resolver/symbols.js";
import { listed, quoted } from "../../text/wording.js";
import type { Label } from "../ops.js";
import {
  type Destination,
  newTemporary,
  numberIn,
  opposite,
  pair,
  type Term,
  termOf,
  testOf,
  type VirtualVariable,
} from "../terms.js";
import { constantOf } from "./arrays.js";
import type { Reachability } from "./reachability.js";
import type { Values } from "./values.js";
import type { OpWriter } from "./writer.js";

interface LoopState {
  readonly counter: VirtualVariable;
  readonly limit: Term;
  readonly step: Term;
}

/** Writes FOR and NEXT as tests and jumps. */
export class Loops {
  private readonly states = new Map<number, LoopState>();

  constructor(
    private readonly w: OpWriter,
    private readonly values: Values,
    private readonly program: Program,
    private readonly reachability: Reachability,
  ) {}

  /** A NEXT may stand above its FOR, so a loop's state is made for whichever comes first. */
  private stateOf(address: number): LoopState {
    const { counter, limit, step } = instructionAt(this.program, address).operation as LoopStart;
    const kept = (operand: Operand): Term => {
      const value = constantOf(operand);
      return value === undefined ? newTemporary(true) : termOf(value);
    };
    const state = this.states.get(address) ?? {
      counter: this.values.virtual(counter as Variable),
      limit: kept(limit),
      step: kept(step),
    };
    this.states.set(address, state);
    return state;
  }

  /** Jumps when the value is past the limit or, if `wanted` is false, when it is not. */
  private compare(value: Term, { limit, step }: LoopState, wanted: boolean, to: Label): void {
    const { w } = this;
    for (const [direction, past] of [
      [">=", ">"],
      ["<", "<"],
    ] as const) {
      const test = testOf(value, past, limit);
      w.when(testOf(step, direction, 0), () => w.branch(wanted ? test : opposite(test), to));
    }
  }

  /** Writes a FOR. `nowhere` is where a run goes when it skips a loop that has no NEXT. */
  start(address: number, operation: LoopStart, nowhere: Label): void {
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
    const loops = this.reachability.loopsClosedAt(address, named);
    const [loop] = loops ?? [];
    if (loop === undefined || loops?.length !== 1) {
      const rows = loops?.map((each) => instructionAt(this.program, each).line.row);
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
}

/** READ calls a subroutine, which counts the items that it has given and jumps to the line that sets the next. */
export class DataTable {
  private readonly given = newTemporary();
  private readonly item = newTemporary();
  private entry: Label | undefined;

  constructor(
    private readonly w: OpWriter,
    private readonly values: Values,
    private readonly program: Program,
  ) {}

  read(target: Destination): void {
    const { w } = this;
    if (this.program.data.length === 0) w.refuse("there is no DATA for this READ");
    this.entry ??= w.newLabel();
    w.emit({ kind: "gosub", to: this.entry });
    w.set(target, this.item, false);
  }

  /** Makes the next READ take the first item at or after an address. */
  rewind(address: number): void {
    this.w.set(this.given, firstDataItemFrom(this.program, address));
  }

  /** Writes the subroutine, if anything has called it. */
  write(): void {
    const { w, given, program, entry } = this;
    if (entry === undefined) return;
    const items = program.data.map(({ text, quoted: isQuoted, address }) => {
      w.origin = instructionAt(program, address);
      const value = isQuoted ? undefined : NUMBER_TYPES.long.parse(text);
      if (value !== undefined) return this.values.literal(value);
      return w.refuse(`the DATA item ${quoted(text)} is a string, and ${w.target.name} has only numbers`);
    });
    w.origin = undefined;
    const entries = [...items, "no more"].map(() => w.newLabel());
    w.mark(entry);
    w.set(given, pair(given, "+", 1));
    // ABS shows `check` and `renumber` that the jump stays in the table.
    const index: Term = w.target.syntax.wordLists.values.includes("ABS") ? { kind: "ABS", inner: given } : given;
    w.emit({ kind: "table", index, entries });
    entries.forEach((label, index) => {
      const item = items[index];
      w.mark(label);
      if (item) w.set(this.item, item, false);
      w.emit({ kind: item ? "return" : "end" });
    });
  }
}

/** Writes GOSUB, ON, and the jumps and RESTOREs whose lines are worked out. */
export class Jumps {
  /** The line number that a computed jump has worked out. */
  private readonly wanted = newTemporary();
  /** For each procedure that may be left with a GOSUB of its own open, a flag that is set while it is being left. */
  private readonly leaving = new Map<Procedure | undefined, VirtualVariable>();

  constructor(
    private readonly w: OpWriter,
    private readonly values: Values,
    private readonly data: DataTable,
    { procedureBodies }: Program,
    private readonly reachability: Reachability,
  ) {
    for (const { procedure, end } of procedureBodies)
      if (procedure.hasGosub && reachability.mayBeInSubroutine(end - 1)) this.leaving.set(procedure, newTemporary());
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
    for (const { node, lines, isWide, isRestore } of this.reachability.jumpTargets) {
      w.mark(node);
      for (const { number, address } of lines) {
        const test = testOf(this.wanted, "=", number);
        if (isRestore) w.when(test, () => this.data.rewind(address));
        else w.emit({ kind: "branch", test, to: address, isGuess: isWide });
      }
      w.emit({ kind: isRestore ? "return" : "end" });
    }
  }

  computed(operation: OperationOf<"jump" | "restore">, address: number): void {
    const { w } = this;
    const targets = this.reachability.targetsOf(operation, address);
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
