// The translator's intermediate form. A program is a list of ops, each of which is one statement of the target or one
// item of its PRINT. Their expressions are the terms of terms.ts.

import type { Instruction } from "../lowering/instructions.js";
import { type Destination, type Term, type Test, type VirtualVariable, withParts } from "./terms.js";

/** Where in the source something came from. */
export type Origin = Pick<Instruction, "line" | "at">;

/** A place to jump to. The source's addresses are labels, and added ones come after them. */
export type Label = number;

/** What one of the target's statements does, or one item of its PRINT. */
export type BareOp =
  | { readonly kind: "label"; readonly label: Label }
  /** An assignment that `isAdded` by the translation is dropped if nothing reads what it sets. */
  | { readonly kind: "let"; readonly target: Destination; readonly value: Term; readonly isAdded: boolean }
  | { readonly kind: "input"; readonly target: Destination; readonly prompt: string }
  | { readonly kind: "text"; readonly text: string }
  /** `columns` is how many columns the printed number takes, if that is known. */
  | { readonly kind: "number"; readonly value: Term; readonly width: Term; readonly columns: number | undefined }
  /** `settleColumns` replaces every TAB, so later passes see none. */
  | { readonly kind: "tab"; readonly value: Term }
  | { readonly kind: "goto" | "gosub"; readonly to: Label }
  /** A branch that `isGuess` is written as a computed jump, so that `check` does not count on a run taking it. */
  | { readonly kind: "branch"; readonly test: Test; readonly to: Label; readonly isGuess?: boolean }
  /** A jump table, in which the value 1 picks the first of two or more entries. All have the same number of lines. */
  | { readonly kind: "table"; readonly value: Term; readonly entries: readonly Label[] }
  /** `start` is always the first op, and writes no statement. */
  | { readonly kind: "start" | "newline" | "return" | "end" };

/** An op with its place in the source. The ops of an added subroutine have none. */
export type Op = BareOp & { readonly origin: Origin | undefined };

export type OpOf<Kind extends Op["kind"]> = Op & { readonly kind: Kind };

export const fallsThrough = ({ kind }: BareOp): boolean =>
  kind !== "goto" && kind !== "table" && kind !== "return" && kind !== "end";

/** Lists the labels that an op jumps to or calls. */
export const labelsOf = (op: BareOp): readonly Label[] =>
  "to" in op ? [op.to] : op.kind === "table" ? op.entries : [];

export const variableSetBy = (op: BareOp): VirtualVariable | undefined =>
  "target" in op && op.target.kind === "virtual" ? op.target : undefined;

/** Copies an op, with a change to each term that it reads. */
export function withTerms(op: Op, change: (term: Term) => Term): Op {
  if (op.kind === "let") return { ...op, target: withParts(op.target, change), value: change(op.value) };
  if (op.kind === "input") return { ...op, target: withParts(op.target, change) };
  if (op.kind === "branch") return { ...op, test: withParts(op.test, change) };
  if (op.kind === "number") return { ...op, value: change(op.value), width: change(op.width) };
  return "value" in op ? { ...op, value: change(op.value) } : op;
}

export function termsOf(op: Op): Term[] {
  const terms: Term[] = [];
  withTerms(op, (term) => {
    terms.push(term);
    return term;
  });
  return terms;
}

/** Makes a function that gives the index of each label. */
export function placesOf(ops: readonly Op[]): (label: Label) => number {
  const places = new Map(ops.flatMap((op, index) => (op.kind === "label" ? [[op.label, index]] : [])));
  return (label) => places.get(label) as number;
}
