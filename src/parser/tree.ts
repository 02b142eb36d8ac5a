// The nodes of the syntax tree, and the fault that is thrown for a bad one. parse.ts explains the parser.

import type { DialectFeature } from "../language/dialect.js";
import type { NumberType, ValueType } from "../language/numbers.js";
import type { Comparison, Operator, PrefixOperator } from "../language/operators.js";
import type { DataItem } from "../language/vocabulary.js";
import type { Code } from "../text/codes.js";
import { type Diagnostic, diagnose, type Severity } from "../text/diagnostic.js";
import type { Edit, SourceLine, Span } from "../text/source.js";

type Node<Kind extends string> = Kind extends unknown ? Span & { readonly kind: Kind } : never;

export interface NumberLiteral extends Node<"number"> {
  readonly type: NumberType;
  readonly value: number;
}

export interface StringLiteral extends Node<"string"> {
  readonly type: "string";
  readonly value: string;
}

/** A name, with any brackets after it. The resolver says what it means. */
export interface Reference extends Node<"name"> {
  /** The name is in upper case, and includes its suffix. */
  readonly name: string;
  /** What stands in the brackets, if there are any. */
  readonly args: readonly Expression[] | undefined;
}

interface Brackets extends Node<"brackets"> {
  readonly inner: Expression;
}

interface Unary extends Node<"unary"> {
  readonly operator: PrefixOperator;
  readonly operand: Expression;
}

/** An operator, which starts the span, and its right side. */
export interface Link extends Span {
  readonly operator: Operator;
  readonly operand: Expression;
}

/** The value is `first` with each link applied in turn. The links are a list, so that a long sum is not a deep tree. */
export interface Chain extends Node<"chain"> {
  readonly first: Expression;
  readonly links: readonly Link[];
}

export type Expression = NumberLiteral | StringLiteral | Reference | Brackets | Unary | Chain;

/** A `format` follows USING. WRITE is a PRINT whose items are all `written`. */
export type PrintItem =
  | (Node<"value" | "width" | "character" | "format" | "written"> & { readonly value: Expression })
  | Node<"comma" | "semicolon" | "colon">;

export interface Assignment extends Span {
  readonly target: Reference;
  readonly value: Expression;
}

/** What stands before the targets of an INPUT. */
interface InputOpening {
  readonly question: StringLiteral | undefined;
  /** Whether the dialect's own prompt follows the question. LINE INPUT ignores this. */
  readonly addsPrompt: boolean;
  /** Whether the cursor stays after the answer, as `INPUT;` asks. */
  readonly staysOnLine: boolean;
}

/** A member of an INPUT that asks for each target separately. It is a text, a target, or a target with its prompt. */
export interface Question extends Span {
  readonly text: StringLiteral | undefined;
  readonly target: Reference | undefined;
}

export interface For extends Node<"for"> {
  readonly counter: Reference;
  readonly from: Expression;
  readonly limit: Expression;
  readonly step: Expression | undefined;
}

export interface Bound extends Span {
  readonly lower: Expression | undefined;
  readonly upper: Expression;
}

/** A name in a DIM, a SHARED or a list of parameters. */
export interface Declaration extends Span {
  readonly name: Reference;
  /** What stands in the brackets of an array. */
  readonly bounds: readonly Bound[] | undefined;
  /** The type that its AS names, if it has one. */
  readonly type: ValueType | undefined;
  readonly isByValue: boolean;
}

/** What follows SUB, FUNCTION or DEF. */
export interface Heading {
  readonly name: Reference;
  readonly parameters: readonly Declaration[];
  readonly type: ValueType | undefined;
}

/** The first and last of the letters that a DEFINT or its like applies to. */
type LetterRange = readonly [first: string, last: string];

export interface LoopTest extends Span {
  readonly isUntil: boolean;
  readonly condition: Expression;
}

/** `value`, `value TO last`, or `IS operator value`. */
export interface CaseItem extends Span {
  readonly operator: Comparison;
  readonly value: Expression;
  readonly last: Expression | undefined;
}

export interface Fault extends Node<"fault"> {
  readonly code: Code;
  readonly message: string;
  readonly fix?: Edit | undefined;
  /** A word that could fix this fault from another line. If an unparsed line has it, the fault is not reported. */
  readonly mendedBy?: string | undefined;
}

/** Statements never nest. An `if` governs the rest of its line, up to its `else`, unless it is found to head a block. */
export type Statement =
  | BareStatement
  | For
  | (Node<"let" | "const"> & { readonly members: readonly Assignment[] })
  | (Node<"print"> & { readonly items: readonly PrintItem[] })
  | (Node<"input"> & InputOpening & { readonly members: readonly Reference[] })
  | (Node<"questions"> & { readonly members: readonly Question[] })
  | (Node<"line-input"> & InputOpening & { readonly target: Reference })
  | (Node<"swap"> & { readonly sides: readonly [Reference, Reference] })
  | (Node<"if"> & { readonly condition: Expression; readonly hasThen: boolean })
  | (Node<"do" | "loop"> & { readonly test: LoopTest | undefined })
  | (Node<"select"> & { readonly subject: Expression })
  /** CASE ELSE has no items. */
  | (Node<"case"> & { readonly items: readonly CaseItem[] })
  | (Node<"label" | "declare"> & { readonly name: Reference })
  | (Node<"procedure"> &
      Heading & {
        readonly isFunction: boolean;
        /** Whether it is a DEF of several lines, which is otherwise a FUNCTION. */
        readonly isDef?: boolean;
        readonly isStatic?: boolean;
      })
  | (Node<"define"> & Heading & { readonly value: Expression })
  | (Node<"return"> & { readonly value: Expression | undefined })
  | (Node<"dim"> & {
      readonly word: "DIM" | "REDIM" | "COMMON" | "STATIC";
      readonly isShared: boolean;
      readonly members: readonly Declaration[];
    })
  | (Node<"shared"> & { readonly members: readonly Declaration[] })
  | (Node<"else-if" | "while"> & { readonly condition: Expression })
  /** A number alone after THEN or ELSE is a `goto` too. */
  | (Node<"goto" | "gosub"> & { readonly destination: Expression })
  | (Node<"on"> & {
      readonly selector: Expression;
      readonly isCall: boolean;
      readonly destinations: readonly Expression[];
    })
  /** The arrays of an ERASE have empty `args`. */
  | (Node<"next" | "read" | "erase"> & { readonly members: readonly Reference[] })
  | (Node<"restore"> & { readonly destination: Expression | undefined })
  | (Node<"command"> & { readonly name: Reference; readonly args: readonly (Expression | undefined)[] })
  | (Node<"list"> & { readonly args: readonly Expression[] });

/** The statements that hold no name and no expression. */
export type BareStatement =
  | Fault
  | (Node<"block-else"> & { readonly opensIf: boolean })
  | (Node<"exit"> & { readonly block: "FOR" | "DO" | "WHILE" | "SUB" | "FUNCTION" })
  | (Node<"option-base"> & { readonly base: number })
  | (Node<"data"> & { readonly items: readonly DataItem[] })
  | (Node<"default-type"> & { readonly type: ValueType; readonly ranges: readonly LetterRange[] })
  | Node<"key-off" | "else" | "wend" | "end" | "stop" | "restart">
  | Node<"end-if" | "end-select" | "end-sub" | "end-function">;

export type StatementOf<Kind extends Statement["kind"]> = Extract<Statement, { readonly kind: Kind }>;

/** Each token is three UTF-16 units: its kind, start and end. Objects would outweigh the rest of the tree. */
export type PackedTokens = string;

export interface ParsedLine extends SourceLine {
  readonly number: number | undefined;
  /** Where the line number ends, or 0. */
  readonly numberEnd: number;
  /** If the line does not parse, these are its good statements and then a fault. */
  readonly statements: readonly Statement[];
  /** `tokensOf` unpacks them. */
  readonly tokens: PackedTokens;
  readonly commentAt: number | undefined;
  /** Set when no dialect could hold the line: its length or its number is out of range. */
  readonly refusal: Fault | undefined;
  /** The first use of each feature that the dialect tolerates or is identified by. */
  readonly features: readonly { readonly feature: DialectFeature; readonly at: number }[];
}

export interface LineBody {
  readonly statements: Statement[];
  commentAt: number | undefined;
  fault: SyntaxFault | undefined;
  /** Where the first statement that does not parse starts. */
  parsedUpTo: number;
}

/** A whole file, from which its text can be printed again exactly. */
export interface Tree {
  /** The lines that are not blank, in the file's order. */
  readonly lines: readonly ParsedLine[];
  /** What stands before each line, and after the last: line ends, blank lines, a preamble and padding. */
  readonly gaps: readonly string[];
}

/** Copies a list to drop the spare capacity that it gained while growing, which adds up in a large program. */
export const trimmed = <Item>(list: Item[]): Item[] => list.slice();

/** This is thrown to abandon a line or a statement. It is no Error, as old listings fail often and stacks are slow. */
export class SyntaxFault implements Fault {
  readonly kind = "fault";
  readonly at: number;
  readonly end: number;
  readonly fix: Edit | undefined;
  readonly mendedBy: string | undefined;

  constructor(
    readonly code: Code,
    { at, end }: Span,
    readonly message: string,
    { fix, mendedBy }: Pick<Fault, "fix" | "mendedBy"> = {},
  ) {
    this.at = at;
    this.end = end;
    this.fix = fix;
    this.mendedBy = mendedBy;
  }
}

export function diagnoseFault(line: ParsedLine, fault: Fault, severity: Severity = "error"): Diagnostic {
  return diagnose(severity, fault.code, line, fault, fault.message, fault.fix);
}

/** Does some work, and gives its result or the fault that it throws. */
export function resultOrFault<Result>(work: () => Result): Result | SyntaxFault {
  try {
    return work();
  } catch (thrown) {
    if (thrown instanceof SyntaxFault) return thrown;
    throw thrown;
  }
}

export const faultFrom = (check: () => unknown): SyntaxFault | undefined => resultOrFault(() => void check());
