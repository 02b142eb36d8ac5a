// The translator's first pass. It turns each instruction that a run can reach into ops, and refuses whatever the target
// cannot be made to do. It goes on after a refusal, so that the user sees them all at once.
//
// - reachability.ts finds the instructions that a run can reach, the loops open at each, and computed jumps' targets.
// - writer.ts collects the ops.
// - values.ts writes expressions, PRINT and INPUT, and arrays.ts lays arrays out in `@()`.
// - control.ts writes FOR, NEXT, GOSUB, ON, computed jumps and READ.
// - columns.ts replaces TAB and field widths with spaces.
// - subroutines.ts has the BASIC subroutines that stand in for missing operators and functions.

import { type Instruction, procedureAt } from "../../lowering/instructions.js";
import type { Procedure, Scope } from "../../resolver/symbols.js";
import type { Op } from "../ops.js";
import type { Job } from "../translation.js";
import { Arrays } from "./arrays.js";
import { settleColumns } from "./columns.js";
import { Control } from "./control.js";
import { Subroutines } from "./subroutines.js";
import { Values, writeInput, writePrint } from "./values.js";
import { OpWriter } from "./writer.js";

/** Lists a procedure's parameters, its result and its named locals. */
const ownOf = ({ scope, result }: Procedure): Scope["locals"] =>
  scope.locals.filter((local) => local.name !== "" || local === result?.symbol);

const recursesWithLocals = (procedure: Procedure): boolean => procedure.isRecursive && ownOf(procedure).length > 0;

/** The ops, with the writer and the layout of arrays that the allocator goes on to use. */
export interface Simplified {
  readonly ops: Op[];
  readonly w: OpWriter;
  readonly arrays: Arrays;
}

/** `reservedCells` are left free after the arrays of a fixed size. */
export function simplify({ program, target, reporter }: Job, reservedCells: number): Simplified {
  const w = new OpWriter(program, target, reporter);
  const arrays = new Arrays(w, reservedCells);
  const subroutines = new Subroutines(w);
  const values = new Values(w, arrays, subroutines);
  const control = new Control(w, values);
  /** Where a run goes that would have ended in an error. */
  const failure = w.newLabel();

  function writeEntry(procedure: Procedure): void {
    const { scope, parameters, definition, title } = procedure;
    const given = new Set(parameters.map(({ symbol }) => symbol));
    if (recursesWithLocals(procedure)) {
      w.origin = { line: definition.line, at: definition.span.at };
      w.refuse(`${title} is recursive and has parameters or locals, but ${target.name} has only one of each variable`);
    }
    for (const local of ownOf(procedure))
      if (local.kind === "variable" && local.type !== "string" && !given.has(local)) w.set(values.virtual(local), 0);
    arrays.makeImplicit(scope);
    control.setLeaving(0);
  }

  function write({ operation, line }: Instruction, address: number): unknown {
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
        w.origin = { line, at: operation.at };
        return w.emit({ kind: "tab", value: values.term(operation.value) });
      case "dim":
        return arrays.dimension(operation);
      case "pass":
        return arrays.pass(operation);
      case "enter":
        return writeEntry(operation.procedure);
      case "read":
        return control.read(values.destination(operation.target));
      case "rewind":
        return control.rewind(operation.to);
      case "restore":
      case "jump":
        return control.computed(operation, address);
      case "for":
        return control.startLoop(address, operation, failure);
      case "next":
        return control.next(address, operation);
      case "goto":
        return w.goto(operation.to);
      case "gosub":
        return control.gosub(operation.to);
      case "call":
        // Such a procedure is refused once, and not again for each value that its recursion would spoil.
        if (!recursesWithLocals(operation.procedure)) w.emit({ kind: "gosub", to: operation.to });
        return w.procedure?.isRecursive && control.setLeaving(0);
      case "unless":
        return values.branch(operation.condition, false, operation.to);
      case "choose":
        return control.choose(operation, address + 1);
      case "leave":
        control.setLeaving(1);
        return w.emit({ kind: "return" });
      case "command":
        if (operation.word.name === "RANDOMIZE" && !operation.word.isAdded) return undefined;
        return values.refuseWord(operation.word, operation.at);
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
      default:
        return w.refuse("this is no part of a standard program");
    }
  }

  const main = w.capture(program.instructions[0], () => {
    w.emit({ kind: "start" });
    arrays.makeImplicit(program.bindings.main);
    for (const [address, instruction] of program.instructions.entries()) {
      w.mark(address);
      w.origin = instruction;
      w.procedure = procedureAt(program, address);
      if (w.reachability.isReached(address)) write(instruction, address);
    }
    w.mark(failure);
    w.emit({ kind: "end" });
    w.origin = undefined;
    control.writeDispatchers();
  });
  // The table of DATA comes last, where its jump can reach nothing else.
  const data = w.capture(undefined, () => control.writeReader());
  const settled = settleColumns([...main, ...data], subroutines, w);
  return { ops: settled.toSpliced(settled.length - data.length, 0, ...subroutines.ops), w, arrays };
}
