// The translator's first pass. It turns each instruction that a run can reach into ops, and refuses whatever the target
// cannot be made to do. It goes on after a refusal, so that the user sees them all at once.
//
// - reachability.ts finds the instructions that a run can reach, the loops open at each, and computed jumps' targets.
// - writer.ts collects the ops.
// - values.ts writes expressions, PRINT and INPUT, and arrays.ts lays arrays out in `@()`.
// - control.ts writes FOR, NEXT, GOSUB, ON, computed jumps and READ.
// - columns.ts replaces TAB and field widths with spaces.
// - subroutines.ts has the BASIC subroutines that stand in for missing operators and functions.

import type { HistoricDialect } from "../../language/dialect.js";
import { instructionAt, type Operation, type Program, procedureAt } from "../../lowering/instructions.js";
import type { Procedure, Scope } from "../../resolver/symbols.js";
import { unhandled } from "../../text/exhaustive.js";
import type { Label, Op } from "../ops.js";
import type { Reporter } from "../translation.js";
import { Arrays } from "./arrays.js";
import { settleColumns } from "./columns.js";
import { DataTable, Jumps, Loops } from "./control.js";
import { Reachability } from "./reachability.js";
import { Subroutines } from "./subroutines.js";
import { Values, writeInput, writePrint } from "./values.js";
import { OpWriter } from "./writer.js";

/** Lists a procedure's parameters, its result and its named locals. */
const ownOf = ({ scope, result }: Procedure): Scope["locals"] =>
  scope.locals.filter((local) => local.name !== "" || local === result?.symbol);

const recursesWithLocals = (procedure: Procedure): boolean => procedure.isRecursive && ownOf(procedure).length > 0;

/** Turns the instructions that a run can reach into ops. */
export class Simplifier {
  readonly w: OpWriter;
  readonly arrays: Arrays;
  private readonly reachability: Reachability;
  private readonly subroutines: Subroutines;
  private readonly values: Values;
  private readonly loops: Loops;
  private readonly data: DataTable;
  private readonly jumps: Jumps;
  /** Where a run goes that would have ended in an error. */
  private readonly failure: Label;

  constructor(
    private readonly program: Program,
    target: HistoricDialect,
    reporter: Reporter,
    reservedCells: number,
  ) {
    this.reachability = new Reachability(program, target);
    const w = new OpWriter(target, reporter, program.instructions.length + this.reachability.jumpTargets.length);
    this.w = w;
    this.arrays = new Arrays(w, program, this.reachability, reservedCells);
    this.subroutines = new Subroutines(w);
    this.values = new Values(w, this.arrays, this.subroutines);
    this.loops = new Loops(w, this.values, program, this.reachability);
    this.data = new DataTable(w, this.values, program);
    this.jumps = new Jumps(w, this.values, this.data, program, this.reachability);
    this.failure = w.newLabel();
  }

  /** Writes the whole program. The table of DATA comes last, where its jump can reach nothing else. */
  ops(): Op[] {
    const { w, program, subroutines } = this;
    const main = w.capture(program.instructions[0], () => {
      w.emit({ kind: "start" });
      this.arrays.makeImplicit(program.bindings.main);
      program.instructions.forEach((instruction, address) => {
        w.mark(address);
        w.origin = instruction;
        w.procedure = procedureAt(program, address);
        if (this.reachability.isReached(address)) this.write(instruction.operation, address);
      });
      w.mark(this.failure);
      w.emit({ kind: "end" });
    });
    const dispatchers = w.capture(undefined, () => this.jumps.writeDispatchers());
    const data = w.capture(undefined, () => this.data.write());
    const settled = settleColumns([...main, ...dispatchers, ...data], subroutines, w);
    return settled.toSpliced(settled.length - data.length, 0, ...subroutines.ops);
  }

  private writeEntry(procedure: Procedure): void {
    const { w } = this;
    const { scope, parameters, definition } = procedure;
    const given = new Set(parameters.map(({ symbol }) => symbol));
    if (recursesWithLocals(procedure)) {
      w.origin = { line: definition.line, at: definition.span.at };
      const message = `${procedure.title} is recursive and has parameters or locals, but ${w.target.name} has only one of each variable`;
      w.refuse(message);
    }
    for (const local of ownOf(procedure))
      if (local.kind === "variable" && local.type !== "string" && !given.has(local))
        w.set(this.values.virtual(local), 0);
    this.arrays.makeImplicit(scope);
    this.jumps.setLeaving(0);
  }

  private write(operation: Operation, address: number): unknown {
    const { w, values } = this;
    switch (operation.kind) {
      case "let":
      case "width": {
        const value = values.term(operation.value);
        const isTemporary = operation.target.kind === "variable" && operation.target.name === "";
        return w.set(values.destination(operation.target), value, isTemporary);
      }
      case "input":
        return writeInput(w, values, operation);
      case "print":
        return writePrint(w, values, operation);
      case "tab":
        w.origin = { line: instructionAt(this.program, address).line, at: operation.at };
        return w.emit({ kind: "tab", value: values.term(operation.value) });
      case "dim":
        return this.arrays.dimension(operation);
      case "pass":
        return this.arrays.pass(operation);
      case "enter":
        return this.writeEntry(operation.procedure);
      case "read":
        return this.data.read(values.destination(operation.target));
      case "rewind":
        return this.data.rewind(operation.to);
      case "restore":
      case "jump":
        return this.jumps.computed(operation, address);
      case "for":
        return this.loops.start(address, operation, this.failure);
      case "next":
        return this.loops.next(address, operation);
      case "goto":
        return w.goto(operation.to);
      case "gosub":
        return this.jumps.gosub(operation.to);
      case "call":
        // Such a procedure is refused once, and not again for each value that its recursion would spoil.
        if (!recursesWithLocals(operation.procedure)) w.emit({ kind: "gosub", to: operation.to });
        return w.isPerCall && this.jumps.setLeaving(0);
      case "unless":
        return values.branch(operation.condition, false, operation.to);
      case "choose":
        return this.jumps.choose(operation, address + 1);
      case "leave":
        this.jumps.setLeaving(1);
        return w.emit({ kind: "return" });
      case "command":
        return operation.word.name === "RANDOMIZE" && !operation.word.isAdded
          ? undefined
          : values.refuseWord(operation.word, operation.at);
      case "newline":
      case "return":
        return w.emit({ kind: operation.kind });
      case "end":
      case "stop":
      case "finish":
        return w.emit({ kind: "end" });
      case "nothing":
      case "close":
      case "unless-gosub":
        return undefined;
      case "character":
      case "column":
      case "field":
      case "zone":
      case "prompt":
      case "list":
      case "erase":
      case "restart":
      case "fault":
        return w.refuse("this is no part of a standard program");
      default:
        return unhandled(operation);
    }
  }
}
