import { NUMBER_TYPES } from "../../language/numbers.js";
import { firstDataItemFrom, instructionAt, type OperationOf, type Program } from "../../lowering/instructions.js";
import type { Procedure } from "../../resolver/symbols.js";
import { quoted } from "../../text/wording.js";
import type { Label } from "../ops.js";
import { type Destination, newTemporary, pair, type Term, testOf, type VirtualVariable } from "../terms.js";
import type { Reachability } from "./reachability.js";
import type { Values } from "./values.js";
import type { OpWriter } from "./writer.js";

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
