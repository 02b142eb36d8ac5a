// Lowering turns the resolved tree into a `Program`: a flat list of instructions in which every jump is explicit and
// every operand has a type. The VM runs it, and the checker and the translator analyse it.
//
// A statement becomes one or more instructions. An expression stays a tree, called an operand, but any call in it
// becomes an instruction of its own, so the machine can stop between any two instructions. A statement with an error
// becomes a `fault` instruction, which is how a historic dialect fails only on reaching a bad line.
//
// - instructions.ts defines operands, instructions and `Program`, and disassemble.ts prints instructions.
// - link.ts is the entry point. It runs the resolver and then this stage.
// - statements.ts lowers each kind of statement, and operands.ts expressions and calls.
// - assembler.ts lays out instructions and fills in addresses.
// - direct-call.ts links in a call of a procedure from outside the program.

import type { InputRules } from "../language/dialect.js";
import type { NumberType, ValueType } from "../language/numbers.js";
import type { BinaryOperation } from "../language/operators.js";
import type { DataItem, Language, Signature } from "../language/vocabulary.js";
import { type Listing, textStartOf } from "../parser/listing.js";
import type { Expression, Fault, ParsedLine } from "../parser/tree.js";
import type { Bindings } from "../resolver/bindings.js";
import type { Blocks } from "../resolver/blocks.js";
import { describeCrossing } from "../resolver/names.js";
import type { ArraySymbol, Procedure, Variable } from "../resolver/symbols.js";
import type { Code } from "../text/codes.js";
import type { Diagnostic } from "../text/diagnostic.js";
import { countWhile } from "../text/search.js";

// In all of these, `at` is the offset in the instruction's line at which a failure is reported.

export interface Cell {
  readonly kind: "cell";
  readonly type: ValueType;
  readonly array: ArraySymbol;
  readonly subscripts: readonly Operand[];
  readonly at: number;
}

/** Both sides have the same storage. Unless they are compared, so does the result. */
export interface Binary {
  readonly kind: "binary";
  readonly type: ValueType;
  readonly operator: BinaryOperation;
  readonly left: Operand;
  readonly right: Operand;
  readonly at: number;
}

/** A value that can be worked out without a jump, from left to right. Its types have been checked. */
export type Operand =
  | { readonly kind: "number"; readonly type: NumberType; readonly value: number }
  | { readonly kind: "string"; readonly type: "string"; readonly value: string }
  | Variable
  /** Only a word that `takesArray` is given a whole array. */
  | ArraySymbol
  | Cell
  | Binary
  /** `not` gives 1 for 0, and 0 for the rest. `convert` gives its operand's value in its own type. */
  | {
      readonly kind: "negative" | "not" | "convert";
      readonly type: NumberType;
      readonly operand: Operand;
      readonly at: number;
    }
  | {
      readonly kind: "function";
      readonly type: ValueType;
      readonly word: Signature;
      readonly args: readonly Operand[];
      readonly at: number;
    };

export type Target = Variable | Cell;

export interface Input {
  readonly kind: "input";
  readonly target: Target;
  readonly prompt: string;
  readonly rules: InputRules;
  /** The types of all the targets that one line may answer, and the position of this one. */
  readonly group: readonly ValueType[];
  readonly position: number;
  /** Whether the answer is the line as it was typed, as for LINE INPUT. */
  readonly isVerbatim?: boolean;
  /** Whether the cursor stays after the answer. */
  readonly staysOnLine?: boolean;
}

export interface LoopStart {
  readonly kind: "for";
  readonly counter: Target;
  readonly from: Operand;
  readonly limit: Operand;
  readonly step: Operand;
  /** Whether the body runs once even if the loop starts past its limit. */
  readonly runsOnce: boolean;
  /** Where a loop that starts past its limit goes on, or NOWHERE if it has no NEXT. */
  to: number;
}

/** The operations that always go on to the next address. */
type Effect =
  | Input
  | { readonly kind: "let"; readonly target: Target; readonly value: Operand }
  | {
      readonly kind: "print";
      readonly value: Operand;
      readonly width: Operand;
      readonly spacesNumbers: boolean;
      readonly at: number;
    }
  /** A `tab` pads the line to a length, and a `column` moves to a column counted from 1. */
  | { readonly kind: "tab" | "column" | "character"; readonly value: Operand; readonly at: number }
  /** Checks a width for later `print`s. */
  | { readonly kind: "width"; readonly target: Variable; readonly value: Operand; readonly at: number }
  /** Prints a value in the next field of a PRINT USING, and keeps the offset that the format has reached in `target`. */
  | {
      readonly kind: "field";
      readonly target: Variable;
      readonly args: readonly [format: Operand, offset: Operand, value: Operand];
      readonly at: number;
    }
  /** Pads the line to the next multiple of `width` columns, or ends it in the last of `count` zones. */
  | { readonly kind: "zone"; readonly width: number; readonly count: number }
  | { readonly kind: "newline" | "nothing" }
  /** Prints a text of an INPUT that has no variable to ask for. */
  | { readonly kind: "prompt"; readonly text: string }
  | {
      readonly kind: "dim";
      readonly array: ArraySymbol;
      readonly lowers: readonly Operand[];
      readonly bounds: readonly Operand[];
      /** Whether an array that already has these bounds is left as it is. */
      readonly keepsCells: boolean;
      readonly at: number;
    }
  | { readonly kind: "erase"; readonly array: ArraySymbol }
  /** Ends the FOR loop on this variable, and those inside it, if it is open. */
  | { readonly kind: "close"; readonly counter: Variable }
  /** Fails if the condition is not 0. Unlike a `fault`, it is no error until then. */
  | {
      readonly kind: "guard";
      readonly condition: Operand;
      readonly code: Code;
      readonly message: string;
      readonly at: number;
    }
  /** Hands a whole array to the call that follows. */
  | { readonly kind: "pass"; readonly carrier: ArraySymbol; readonly array: ArraySymbol }
  /** A procedure's first instruction: gives the call its locals, with the parameters taken from their carriers. */
  | { readonly kind: "enter"; readonly procedure: Procedure }
  /** A numeric item is read as a literal of the type `spelling`, and then converted. */
  | { readonly kind: "read"; readonly target: Target; readonly spelling: NumberType; readonly at: number }
  /** RESTORE is a `rewind` to the DATA from an address on, or a `restore` to a line that is computed. */
  | { readonly kind: "rewind"; to: number }
  | { readonly kind: "restore"; readonly line: Operand; readonly at: number }
  | { readonly kind: "list"; readonly args: readonly Operand[] };

/** The operations that may jump. Each `to` is an address. */
type Control =
  | LoopStart
  /** A value that does not fit the counter ends the loop, or with `mustFit` is an overflow. */
  | { readonly kind: "next"; readonly counter: Target | undefined; readonly mustFit: boolean }
  | { readonly kind: "goto" | "gosub"; to: number }
  /** Calls a procedure. The arguments go in, and the results come back, through the carriers. */
  | { readonly kind: "call"; readonly procedure: Procedure; to: number; readonly at: number }
  /** A procedure's last instruction: drops the call's locals, loops and GOSUBs, and goes back to the caller. */
  | { readonly kind: "leave"; readonly procedure: Procedure }
  /** Goes to `to` if the call has no GOSUB of its own open. */
  | { readonly kind: "unless-gosub"; to: number }
  /** Goes to `to` if the condition is 0. */
  | { readonly kind: "unless"; readonly condition: Operand; to: number }
  /** Jumps to a line that is computed or missing. */
  | { readonly kind: "jump"; readonly line: Operand; readonly isCall: boolean; readonly at: number }
  /** Jumps to the first choice for 1, the second for 2, and so on. With no such choice, it goes on. */
  | {
      readonly kind: "choose";
      readonly selector: Operand;
      readonly isCall: boolean;
      readonly choices: readonly { to: number }[];
    }
  /** A statement of the vocabulary, or a function that may wait, whose result goes to `target`. */
  | {
      readonly kind: "command";
      readonly word: Signature;
      readonly args: readonly (Operand | undefined)[];
      readonly target: Variable | undefined;
      readonly at: number;
    }
  /** `finish` stands for passing the last line, and is no statement of the user's. */
  | { readonly kind: "return" | "restart" | "end" | "stop" | "finish" }
  | Fault;

export type Operation = Effect | Control;

/** An operation at its address, which is its index in the program. */
export interface Instruction {
  readonly operation: Operation;
  readonly line: ParsedLine;
  /** Where its statement starts. */
  readonly at: number;
  /** Whether it is the first instruction of a line or a statement. Only those count as steps. */
  readonly begins: "line" | "statement" | undefined;
}

export const NOWHERE = -1;

export const NOTHING: Operation = { kind: "nothing" };

export const constant = (value: number, type: NumberType = "long"): Operand => ({ kind: "number", type, value });

export type OperationOf<Kind extends Operation["kind"]> = Operation & { readonly kind: Kind };

/** The variable or cell that an operation sets. */
export function targetOf(operation: Operation): Target | undefined {
  return "target" in operation ? operation.target : operation.kind === "for" ? operation.counter : undefined;
}

/** A place that names a line by its number: a target of GOTO, GOSUB, THEN, ELSE, ON or RESTORE. */
export interface LineMention {
  readonly line: ParsedLine;
  /** The expression has had any outer brackets removed. */
  readonly expression: Expression;
  readonly value: Operand;
  /** This is false for RESTORE. */
  readonly isJump: boolean;
}

/** A procedure's instructions, from `start` up to `end`. */
export interface ProcedureBody {
  readonly procedure: Procedure;
  readonly start: number;
  end: number;
}

/** A program ready to run or analyse. Whatever is wrong in it has become a `fault` instruction. */
export interface Program extends Language {
  readonly listing: Listing;
  readonly bindings: Bindings;
  readonly blocks: Blocks;
  /** In the order of their addresses. */
  readonly procedureBodies: readonly ProcedureBody[];
  readonly instructions: readonly Instruction[];
  /** The address of each numbered line. */
  readonly addresses: ReadonlyMap<number, number>;
  readonly mentions: readonly LineMention[];
  readonly data: readonly (DataItem & { readonly address: number })[];
  /** The types that its FORs count in. It is empty if there is no FOR. */
  readonly counterTypes: ReadonlySet<NumberType>;
  /** Lowers the expression that starts an answer to INPUT, with the program's variables, and says where it ends. */
  lowerAnswer(text: string): { readonly value: Operand; readonly end: number } | Fault;
  /** The address of the statement typed at a prompt, or 0. */
  readonly start: number;
  /** The first fault of each faulty line, in file order. */
  readonly faults: readonly Diagnostic[];
  /** The faults that prevent a run. In a historic dialect, most wait until they are reached. */
  readonly errors: readonly Diagnostic[];
  /**
   * Marks each `/` and SQR of a line that may not be meant to drop a fraction, by its offset. The loader sets this only
   * if nothing shows that the program expects whole numbers.
   */
  readonly doubtsOn?: (line: ParsedLine) => ReadonlySet<number>;
}

export function instructionAt({ instructions }: Program, address: number): Instruction {
  const instruction = instructions[address];
  if (!instruction) throw new RangeError(`no instruction at ${address}`);
  return instruction;
}

/** Returns the procedure that holds an address, or undefined in the main program. */
export function procedureAt({ procedureBodies }: Program, address: number): Procedure | undefined {
  const body = procedureBodies[countWhile(procedureBodies, ({ start }) => start <= address) - 1];
  return body && address < body.end ? body.procedure : undefined;
}

/** Why a jump between two addresses is not allowed, if it would enter or leave a procedure. */
export function crossingBetween(program: Program, from: number, to: number): string | undefined {
  const [here, there] = [procedureAt(program, from), procedureAt(program, to)];
  return here === there ? undefined : describeCrossing(here, there);
}

/** A numbered line as a program's own LIST prints it. */
export const listedText = (line: ParsedLine): string => `${line.number} ${line.text.slice(textStartOf(line))}`;

export const noSuchLine = (number: number): string => `there is no line ${number}`;

/** The index of the first DATA item at or after an address. */
export const firstDataItemFrom = ({ data }: Pick<Program, "data">, address: number): number =>
  countWhile(data, (item) => item.address < address);

/** Whether the operand may read the variable. */
export function mayRead(operand: Operand, variable: Target): boolean {
  if (operand.kind === "binary") return mayRead(operand.left, variable) || mayRead(operand.right, variable);
  if (operand.kind === "negative" || operand.kind === "convert") return mayRead(operand.operand, variable);
  return operand.kind === "variable" ? operand === variable : operand.kind !== "number";
}

/** Lists the outermost operands that an operation evaluates, apart from its target's subscripts. */
function operandsOf(operation: Operation): readonly (Operand | undefined)[] {
  if (operation.kind === "print") return [operation.value, operation.width];
  if (operation.kind === "dim") return [...operation.lowers, ...operation.bounds];
  if (operation.kind === "for") return [operation.from, operation.limit, operation.step];
  if ("condition" in operation) return [operation.condition];
  if (operation.kind === "choose") return [operation.selector];
  if (operation.kind === "jump" || operation.kind === "restore") return [operation.line];
  return "args" in operation ? operation.args : "value" in operation ? [operation.value] : [];
}

function partsOf(operand: Operand): readonly Operand[] {
  if (operand.kind === "binary") return [operand.left, operand.right];
  if (operand.kind === "cell") return operand.subscripts;
  return "args" in operand ? operand.args : "operand" in operand ? [operand.operand] : [];
}

/** Visits every operand that an operation evaluates, at any depth and in no set order. */
export function visitReads(operation: Operation, visit: (operand: Operand) => void): void {
  const target = targetOf(operation);
  const pending = [...operandsOf(operation), ...(target ? partsOf(target) : [])];
  while (pending.length > 0) {
    const operand = pending.pop();
    if (!operand) continue;
    visit(operand);
    pending.push(...partsOf(operand));
  }
}
