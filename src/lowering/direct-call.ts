// Links a call from outside into a program, so that a machine can run one procedure without the main program.

import { type Facts, FREE_ARRAY } from "../language/vocabulary.js";
import { NO_LINE } from "../parser/listing.js";
import { parseAnswer, parseLine } from "../parser/parse.js";
import { type Fault, type ParsedLine, type Reference, type Statement, SyntaxFault } from "../parser/tree.js";
import { visitAll } from "../parser/walk.js";
import type { Bindings } from "../resolver/bindings.js";
import { isStored, type Procedure, type Stored, type Variable } from "../resolver/symbols.js";
import { loneLine } from "../text/source.js";
import { didYouMean } from "../text/spelling.js";
import { type Instruction, NOTHING, type Operand, type Program, procedureAt } from "./instructions.js";
import { link } from "./link.js";

/**
 * A program whose `start` is the call. It gives every variable the slot that the original does, so machines for several
 * calls can share a runtime.
 */
export interface DirectCall {
  readonly program: Program;
  /** A run from this address first makes the main program's arrays of fixed size, as the first call must. */
  readonly firstStart: number;
  /** This holds an expression's value once the run has ended. */
  readonly result: Variable | undefined;
}

/** The file that a diagnostic names if it is about the call's own text. */
export const CALL_FILE = "<call>";

/** Parses an expression, or else the call of a SUB. The line has a fault if the text is anything more. */
export function parseCall(program: Program, text: string, isExpression: boolean): ParsedLine {
  const source = loneLine(text, CALL_FILE);
  const whole = { at: 0, end: text.length };
  const only = (statement: Statement): ParsedLine => ({ ...NO_LINE, ...source, statements: [statement] });
  const refusal = (wanted: string): ParsedLine => only(new SyntaxFault("syntax", whole, `this is not ${wanted}`));
  if (isExpression) {
    const value = parseAnswer(text, program);
    if (value.kind === "fault") return only(value);
    if (value.end < text.trimEnd().length) return refusal("one expression");
    return only({ kind: "print", ...whole, items: [{ kind: "value", ...whole, value }] });
  }
  // The first name is taken for a procedure's even if the program lacks it, so that the fault can say so.
  const callee = /^(?:CALL\s+)?([\w.]+)/.exec(text.toUpperCase())?.[1];
  const facts: Facts = {
    has: (fact, name) => fact === "procedure" && (name === callee || program.bindings.procedures.has(name)),
  };
  const [statement, ...more] = parseLine(source, program, facts).statements;
  const isCall = statement?.kind === "fault" || (statement?.kind === "command" && more.length === 0);
  return isCall ? only(statement) : refusal("one call of a SUB");
}

/** Gives the main program's variables and arrays that DIM SHARED or SHARED shows to a procedure. */
export function sharedSymbols({ main, scopes }: Bindings): Set<Stored> {
  return new Set(
    scopes.flatMap((scope) =>
      [...scope.variables.values(), ...scope.arrays.values()].filter((symbol) =>
        scope === main ? symbol.isShared : symbol.scope === main && symbol.name !== FREE_ARRAY.name,
      ),
    ),
  );
}

/** Finds a name that the program does not supply. A built-in counts as one unless the call also has the program's own. */
function missingName(statement: Statement, bindings: Bindings): Reference | undefined {
  const names: Reference[] = [];
  visitAll(statement, (node) => node.kind === "name" && names.push(node));
  const shared = sharedSymbols(bindings);
  const own = names.filter((name) => !["function", "command"].includes(bindings.meaningOf(name).kind));
  if (own.length === 0) return names[0];
  return own.find((name) => {
    const meaning = bindings.meaningOf(name);
    return meaning.kind === "unknown" || (isStored(meaning) && !shared.has(meaning));
  });
}

function isFixed(operand: Operand): boolean {
  if (operand.kind === "binary") return isFixed(operand.left) && isFixed(operand.right);
  return "operand" in operand ? isFixed(operand.operand) : operand.kind === "number";
}

/** Gives the first DIM of each of the main program's arrays, if its size needs no variable. */
function fixedDimensions(program: Program): Instruction[] {
  const first = new Map<number, Instruction>();
  for (const [address, instruction] of program.instructions.entries()) {
    const { operation } = instruction;
    if (operation.kind !== "dim" || procedureAt(program, address) || first.has(operation.array.slot)) continue;
    if ([...operation.lowers, ...operation.bounds].every(isFixed)) first.set(operation.array.slot, instruction);
  }
  return [...first.values()];
}

/** Links a line whose one statement calls a SUB, or is a PRINT of the expression whose value is wanted. */
export function linkCall({ listing, dialect, vocabulary }: Program, direct: ParsedLine): DirectCall | Fault {
  const linked = link(listing, { dialect, vocabulary, direct });
  const { bindings, start } = linked;
  const statement = direct.statements[0] as Statement;
  const missing = missingName(statement, bindings);
  if (missing && !bindings.procedures.has(missing.name)) {
    const word = statement.kind === "command" && missing === statement.name ? "SUB" : "FUNCTION";
    const hint = didYouMean(missing.name, bindings.procedures.keys());
    return new SyntaxFault("unknown-name", missing, `the program has no ${word} ${missing.name}${hint}`);
  }
  if (missing) return new SyntaxFault("unknown-name", missing, `${missing.name} is a SUB, which gives no value`);

  const instructions = linked.instructions.slice(0, start);
  let result: Variable | undefined;
  for (const instruction of linked.instructions.slice(start)) {
    let { operation } = instruction;
    if (operation.kind === "fault") return operation;
    if (operation.kind === "print") {
      result = bindings.newVariable(bindings.main, operation.value.type);
      operation = { kind: "let", target: result, value: operation.value };
    }
    instructions.push({ ...instruction, operation: operation.kind === "newline" ? NOTHING : operation });
  }
  const firstStart = instructions.length;
  const finish = instructions.at(-1) as Instruction;
  const toCall: Instruction = { ...finish, operation: { kind: "goto", to: start } };
  const program = { ...linked, instructions: [...instructions, ...fixedDimensions(linked), toCall, finish] };
  return { program, firstStart, result };
}

/**
 * Adds a call of every procedure, with no arguments: whoever starts a run at one of the `starts` has put their values
 * in the carriers. A run from the program's own `start` only makes the main program's arrays of fixed size.
 */
export function linkEveryCall(program: Program): { program: Program; starts: Map<Procedure, number> } {
  const line: ParsedLine = { ...NO_LINE, ...loneLine("", CALL_FILE), statements: [] };
  const finish: Instruction = { operation: { kind: "finish" }, line, at: 0, begins: undefined };
  const instructions = [...program.instructions, ...fixedDimensions(program), finish];
  const starts = new Map<Procedure, number>();
  for (const [to, { operation }] of program.instructions.entries()) {
    if (operation.kind !== "enter") continue;
    starts.set(operation.procedure, instructions.length);
    instructions.push({ ...finish, operation: { kind: "call", procedure: operation.procedure, to, at: 0 } }, finish);
  }
  return { program: { ...program, instructions, start: program.instructions.length }, starts };
}
