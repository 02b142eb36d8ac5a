import type { Bounds } from "../text/bounds.js";
import type { CodePage } from "../text/codecs.js";
import type { Dialect } from "./dialect.js";
import type { NumberType, ValueKind } from "./numbers.js";

export interface Help {
  readonly syntax: string;
  /** It is a single sentence. */
  readonly summary: string;
  /** A whole program, whose lines can also be typed at the prompt. */
  readonly example: string;
}

/** A "number" is rounded to a whole one on the way in, and a "real" keeps its fraction. */
export type ParameterType = ValueKind | "real";

/** A statement or function that is not part of the grammar. */
export interface Signature {
  readonly name: string;
  readonly parameters?: readonly ParameterType[];
  /** What a function gives, which by default is a whole number. It may depend on the type of the first argument. */
  readonly result?: ValueKind | NumberType | ((argument: NumberType) => NumberType);
  /** The function to call instead, given the type of the first argument. */
  forType?(argument: NumberType): Signature;
  /** The function to call instead when the first argument is a LONG, and not merely worked out in 32 bits. */
  readonly whenLong?: Signature;
  /** How many of the last parameters may be left out. */
  readonly optional?: number;
  /** Whether it is the first parameter that may be left out, and not the last. */
  readonly optionalFirst?: boolean;
  /** Whether a number, as a character's code, may stand for a string that it takes. */
  readonly takesCodes?: boolean;
  /** Whether a statement's argument may be left out before a comma. `run` then gets undefined for it. */
  readonly allowsGaps?: boolean;
  /** Whether this word is never recognised inside a line without spaces. Set it on any word that old listings lack. */
  readonly needsSpaces?: boolean;
  /** Whether `run` may give a Wait in place of its result. Each use is then an instruction of its own. */
  readonly mayWait?: boolean;
  /** Whether PRINT treats it as it does TAB: it fills no field of a format, and at the end it keeps the line open. */
  readonly isSpacing?: boolean;
  /** The error for a statement whose first argument is anything but a literal 0. */
  readonly unlessZero?: string;
  /** The code page in which it takes or gives the codes from 128 to 255. */
  readonly codePage?: CodePage | undefined;
  /** The result of a function that always gives the same number. */
  readonly constant?: number;
  readonly help?: Help;
  readonly endsRun?: boolean;
  /** The range of a function's result, given that of its first argument. It narrows where a computed jump can go. */
  bounds?(argument: Bounds): Bounds;
  /** The function to call instead when the first argument is not a literal. */
  readonly whenComputed?: Signature;
  /** The function that gives the first argument's new value, when this one is assigned. That value comes second. */
  readonly whenAssigned?: Signature;
  /** Whether its first argument is the name of a whole array. */
  readonly takesArray?: boolean;
  /** Whether it changes variables that it is not given, which hot code and procedures cannot allow. */
  readonly setsVariables?: boolean;
  /** Whether it calls the host's own code, which may read the variables. */
  readonly usesScreen?: boolean;
  /** Whether a call changes nothing, so that it can be made again. */
  readonly isPure?: boolean;
  /** The function of Math that gives the same as `run` wherever it gives a finite number. Elsewhere `run` throws. */
  readonly math?: (n: number) => number;
  /** Set if the result is its argument's whole part or its size, and so needs neither a check nor rounding. */
  readonly gives?: "whole" | "size";
  /** The type that it converts its argument to, if that is all it does. */
  readonly convertsTo?: NumberType;
  /** Whether an extension added it. */
  readonly isAdded?: boolean;
  /** Only the VM knows how to call it. */
  readonly run: (...args: never[]) => unknown;
}

/** Words that another language has and this one lacks. */
export interface ForeignWords {
  readonly kind: "statement" | "function";
  readonly words: readonly string[];
  /** The rest of a sentence that starts with the word: what it is, and what to write here. */
  readonly remark: string;
}

/** The statements and functions that are not part of the grammar, by upper-case name. None is reserved. */
export interface Vocabulary {
  readonly statements: ReadonlyMap<string, Signature>;
  readonly functions: ReadonlyMap<string, Signature>;
  /** Words that people may write by mistake for an extension's words, with advice on each. */
  readonly foreign?: readonly ForeignWords[];
}

/** Everything that decides how a line is read: a dialect, and the built-in and added words. */
export interface Language {
  readonly dialect: Dialect;
  readonly vocabulary: Vocabulary;
}

/** The array that needs no DIM, and its last subscript. */
export const FREE_ARRAY = { name: "@", bound: 65_535 } as const;

/** The bound of an array that no DIM names. */
export const DEFAULT_BOUND = 10;

export interface DataItem {
  readonly text: string;
  readonly quoted: boolean;
}

/** Something that the whole file says about a name, and that changes how a line is parsed. */
export type Fact =
  /** The name is assigned or declared without brackets. */
  | "assigned"
  | "read"
  | "dimensioned"
  | "procedure"
  | "jumped to"
  /** These two are about the whole file, so they are asked with an empty name. */
  | "has functions"
  | "has procedures";

export interface Facts {
  has(fact: Fact, name: string): boolean;
  /** Returns the procedure that this word is most likely a misspelling of. */
  procedureLike?(word: string): string | undefined;
}

export const NO_VOCABULARY: Vocabulary = { statements: new Map(), functions: new Map() };

export const NO_FACTS: Facts = { has: () => false };
