import type { Bounds } from "./bounds.js";

export type ValueType = "number" | "string";
export type Value = number | string;

export interface Help {
  readonly syntax: string;
  /** One sentence. */
  readonly summary: string;
  /** Lines that can be typed at the prompt. */
  readonly example: string;
}

/** What can be known of a statement or function without running it. */
export interface Signature {
  /** A function whose name ends in `$` gives a string, and any other a number. */
  readonly name: string;
  readonly parameters?: readonly ValueType[];
  /** How many of the last parameters may be left out. */
  readonly optional?: number;
  readonly help?: Help;
  /** For a statement: the run ends after it. */
  readonly endsRun?: boolean;
  /** For a function: limits on its result, given those of its first argument. They narrow computed jumps. */
  bounds?(argument: Bounds): Bounds;
}

/** The statements and functions that are not part of the grammar, by upper-case name. None is reserved. */
export interface Vocabulary<Word extends Signature = Signature> {
  readonly statements: ReadonlyMap<string, Word>;
  readonly functions: ReadonlyMap<string, Word>;
}

export function typeOfName(name: string): ValueType {
  return name.endsWith("$") ? "string" : "number";
}
