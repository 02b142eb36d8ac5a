import type { Habit } from "./dialects.js";
import type { SourceLine } from "./source.js";

/** `at`, and `end` where a node has one, are offsets into the text of its line. */
interface Node<Kind extends string> {
  readonly kind: Kind;
  readonly at: number;
}

const COMPARISONS = ["=", "<>", "<", "<=", ">", ">="] as const;
export type Comparison = (typeof COMPARISONS)[number];
export type Operator = Comparison | "^" | "*" | "/" | "MOD" | "+" | "-" | "AND" | "OR";
export type PrefixOperator = "+" | "-" | "NOT";

export function isComparison(operator: string): operator is Comparison {
  return (COMPARISONS as readonly string[]).includes(operator);
}

interface NumberLiteral extends Node<"number"> {
  readonly value: number;
  readonly end: number;
}

interface StringLiteral extends Node<"string"> {
  readonly value: string;
}

/** A variable, an array's cell or a function's result. Which one depends on the rest of the program. */
export interface Reference extends Node<"name"> {
  /** In upper case, with its `$`. */
  readonly name: string;
  /** What stands in brackets after the name, if there are brackets. */
  readonly args: readonly Expression[] | undefined;
}

interface Unary extends Node<"unary"> {
  readonly operator: PrefixOperator;
  readonly operand: Expression;
}

export interface Link {
  readonly operator: Operator;
  readonly at: number;
  readonly operand: Expression;
}

/** `first`, then each link applied to the result so far. A list, so that a long sum is not a deep tree. */
export interface Chain extends Node<"chain"> {
  readonly first: Expression;
  readonly links: readonly Link[];
}

export type Expression = NumberLiteral | StringLiteral | Reference | Unary | Chain;

export type PrintItem =
  | { readonly kind: "value" | "width" | "character"; readonly value: Expression }
  | { readonly kind: "comma" | "semicolon" };

export interface Print extends Node<"print"> {
  readonly items: readonly PrintItem[];
  readonly newline: boolean;
}

/** One target of an INPUT. Each is a statement, so that a run can wait between them. */
export interface Input extends Node<"input"> {
  readonly target: Reference;
  readonly prompt: string;
  /** All the targets that one line may answer, and the position of this one. */
  readonly group: readonly Reference[];
  readonly position: number;
}

export interface DataItem {
  readonly text: string;
  readonly quoted: boolean;
}

export interface For extends Node<"for"> {
  readonly target: Reference;
  readonly from: Expression;
  readonly limit: Expression;
  readonly step: Expression | undefined;
}

/** The part of a line that does not parse. */
export interface Fault extends Node<"fault"> {
  readonly message: string;
}

/**
 * Statements never nest. An `if` governs the statements after it on its line, up to its `else`.
 * Lists such as `NEXT Y,X` and `READ A,B` are one statement for each member.
 */
export type Statement =
  | Print
  | Input
  | For
  | Fault
  | (Node<"let"> & { readonly target: Reference; readonly value: Expression })
  | (Node<"prompt"> & { readonly text: string })
  | (Node<"if" | "while"> & { readonly condition: Expression })
  | (Node<"goto" | "gosub"> & { readonly line: Expression })
  | (Node<"on"> & {
      readonly selector: Expression;
      readonly jump: "goto" | "gosub";
      readonly lines: readonly Expression[];
    })
  | (Node<"next"> & { readonly target: Reference | undefined })
  | (Node<"dim" | "read"> & { readonly target: Reference })
  | (Node<"data"> & { readonly items: readonly DataItem[] })
  | (Node<"restore"> & { readonly line: Expression | undefined })
  | (Node<"command"> & { readonly name: string; readonly args: readonly Expression[] })
  | (Node<"list"> & { readonly args: readonly Expression[] })
  | Node<"else" | "return" | "wend" | "end" | "stop" | "restart" | "nothing">;

export type StatementOf<Kind extends Statement["kind"]> = Statement & { readonly kind: Kind };

export interface ParsedLine extends SourceLine {
  readonly number: number | undefined;
  /** Where the line number ends, or 0. */
  readonly numberEnd: number;
  /** If the line does not parse, these are its good statements and then a fault. */
  readonly statements: readonly Statement[];
  readonly commentAt: number | undefined;
  /** Set when no dialect could hold the line: its length or its number is out of range. */
  readonly refusal: Fault | undefined;
  /** The first use of each habit that the dialect tolerates or is known by. */
  readonly habits: readonly { readonly habit: Habit; readonly at: number }[];
}
