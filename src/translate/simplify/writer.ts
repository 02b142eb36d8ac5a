import type { HistoricDialect } from "../../language/dialect.js";
import type { Program } from "../../lowering/instructions.js";
import type { Procedure } from "../../resolver/symbols.js";
import type { BareOp, Label, Op, Origin } from "../ops.js";
import {
  type Destination,
  newTemporary,
  numberIn,
  opposite,
  pair,
  type Term,
  type Termlike,
  type Test,
  termOf,
  testOf,
} from "../terms.js";
import type { Reporter } from "../translation.js";
import { Reachability } from "./reachability.js";

/** Up to this many cells are cleared one by one. */
const FEW_CELLS = 3;

/** Collects ops, and gives each the place in the source that is being translated. */
export class OpWriter {
  readonly reachability: Reachability;
  origin: Origin | undefined;
  /** The procedure that is being translated, if any. */
  procedure: Procedure | undefined;
  private ops: Op[] = [];
  private nextLabel: Label;

  constructor(
    readonly program: Program,
    readonly target: HistoricDialect,
    readonly reporter: Reporter,
  ) {
    this.reachability = new Reachability(program, target);
    this.nextLabel = program.instructions.length + this.reachability.jumpTargets.length;
  }

  /** Gives the ops that `write` emits, and keeps them apart from any others. */
  capture(origin: Origin | undefined, write: () => void): Op[] {
    const outer = { ops: this.ops, origin: this.origin };
    const ops: Op[] = [];
    Object.assign(this, { ops, origin });
    write();
    Object.assign(this, outer);
    return ops;
  }

  emit(op: BareOp): void {
    this.ops.push({ ...op, origin: this.origin });
  }

  /** Reports a refusal, and gives a stand-in term so that the search for other refusals can go on. */
  refuse(message: string, at?: number): Term {
    const { origin } = this;
    this.reporter.refuse(message, origin && { line: origin.line, at: at ?? origin.at });
    return termOf(1);
  }

  newLabel(): Label {
    return this.nextLabel++;
  }

  /** Makes the label stand for the next op. */
  mark(label: Label = this.newLabel()): Label {
    this.emit({ kind: "label", label });
    return label;
  }

  goto(to: Label): void {
    this.emit({ kind: "goto", to });
  }

  branch(test: Test, to: Label): void {
    const outcome = numberIn(pair(test.left, test.operator, test.right));
    if (outcome === undefined) this.emit({ kind: "branch", test, to });
    else if (outcome) this.goto(to);
  }

  when(test: Test, write: () => void): void {
    const after = this.newLabel();
    this.branch(opposite(test), after);
    write();
    this.mark(after);
  }

  set(target: Destination, value: Termlike, isAdded = true): void {
    this.emit({ kind: "let", target, value: termOf(value), isAdded });
  }

  /** Puts the value in a new temporary. */
  hold(value: Termlike): Destination {
    const variable = newTemporary(this.procedure?.isRecursive);
    this.set(variable, value);
    return variable;
  }

  /** Gives a term with the same value that is cheap and safe to write several times. */
  repeatable(term: Term): Term {
    const isSimple = ({ kind }: Term): boolean => kind === "number" || kind === "virtual";
    return isSimple(term.kind === "cell" ? term.inner : term) ? term : this.hold(term);
  }

  /** Sets the cells of `@()` from `first` up to, but not including, `end` to 0. */
  clear(first: number, end: Termlike, counter = newTemporary()): void {
    if (typeof end === "number" && end - first <= FEW_CELLS) {
      for (let index = first; index < end; index++) this.set({ kind: "cell", inner: termOf(index) }, 0);
      return;
    }
    this.set(counter, first);
    const again = this.mark();
    this.set({ kind: "cell", inner: counter }, 0);
    this.set(counter, pair(counter, "+", 1));
    this.branch(testOf(counter, "<", end), again);
  }
}
