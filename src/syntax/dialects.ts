import type { Bounds } from "./bounds.js";
import { listed, quoted } from "./text.js";
import type { Operator } from "./tree.js";

export type DialectName = "standard" | "pittman" | "palo-alto" | "68000";

/** A way of writing that sets dialects apart. */
export type Habit =
  | "lower case"
  | "END"
  | "THEN"
  | "a line number after THEN"
  | "# as not-equal"
  | "a dotted keyword"
  | "PR"
  | "USR"
  | "LIST";

/** The keywords of a dialect that needs no spaces. At each position, the first of its list that fits is taken. */
export interface WordLists {
  readonly statements: readonly string[];
  readonly values: readonly string[];
  /** Whether a prefix and a dot stand for a keyword. */
  readonly dotted: boolean;
  /** Keywords that mean another. */
  readonly aliases: Readonly<Record<string, string>>;
}

/** A record of choices over the one grammar and the one engine. Nothing else asks for a dialect by name. */
export interface Dialect {
  readonly name: DialectName;
  readonly integers: Bounds & { readonly wrap: boolean };
  readonly lineNumbers: Bounds;
  /**
   * Whether a file is a record of typing at an old prompt: every statement needs a number, a number
   * alone deletes its line, and a statement that does not parse is an error only when it is reached.
   */
  readonly typedIn: boolean;
  /** Absent if lines are read as words, to which extensions may add. */
  readonly wordLists?: WordLists;
  /** Whether variables and arrays have names of any length. If not, there are the variables A to Z and no more. */
  readonly longNames: boolean;
  /** Whether ELSE or a comment may follow a statement with no separator between. */
  readonly looseEndings: boolean;
  readonly ignoresSpaces: boolean;
  readonly separator?: ":" | ";";
  readonly operators: Readonly<Record<string, Operator>>;
  /** Symbols with a meaning beyond brackets, commas and operators. */
  readonly symbols: string;
  readonly strings: {
    /** Whether a string is a value, or only ever an item of PRINT or INPUT. */
    readonly areValues: boolean;
    readonly apostrophes: boolean;
    readonly doubledQuotes: boolean;
    readonly mayStayOpen: boolean;
  };
  /** How many comparisons an expression may hold outside brackets. With 0, an IF needs one and only an IF may. */
  readonly comparisons: number;
  /** Whether a sign may stand before any operand, or only before a sum, where it means `0-`. */
  readonly signs: "anywhere" | "leading";
  /** Whether one LET may hold several assignments. */
  readonly letLists: boolean;
  /** Whether an IF may govern nothing. */
  readonly bareIf: boolean;
  readonly print: {
    readonly numberWidth: number;
    /** A comma pads to the next multiple of this many columns. With 0 it only joins. */
    readonly zoneWidth: number;
    readonly emptyItems: boolean;
  };
  readonly input:
    | { readonly answers: "literals" | "expressions"; readonly prompt: string }
    | { readonly answers: "one expression a line"; readonly afterName: string };
  readonly loops: { readonly runOnce: boolean; readonly nextLists: boolean; readonly onCells: boolean };
  /** The least value of RND. */
  readonly randomBase: 0 | 1;
  /** Accepted here but not by the original interpreter. */
  readonly tolerated: readonly Habit[];
  /** What no slip of the finger would give, and so tells of this dialect. */
  readonly marks: readonly Habit[];
}

const BITS_16: Bounds = { min: -(2 ** 15), max: 2 ** 15 - 1 };
const BITS_32: Bounds = { min: -(2 ** 31), max: 2 ** 31 - 1 };

const COMMON_OPERATORS = {
  "+": "+",
  "-": "-",
  "*": "*",
  "/": "/",
  "=": "=",
  "<": "<",
  "<=": "<=",
  ">": ">",
  ">=": ">=",
} as const;

export const STANDARD: Dialect = {
  name: "standard",
  integers: { ...BITS_32, wrap: false },
  lineNumbers: { min: 0, max: 9_999_999 },
  typedIn: false,
  longNames: true,
  looseEndings: true,
  ignoresSpaces: false,
  separator: ":",
  operators: { ...COMMON_OPERATORS, "<>": "<>", "><": "<>", "!=": "<>", "^": "^", "\\": "/", "%": "MOD" },
  symbols: ";#@?'",
  strings: { areValues: true, apostrophes: false, doubledQuotes: true, mayStayOpen: false },
  comparisons: Infinity,
  signs: "anywhere",
  letLists: false,
  bareIf: false,
  print: { numberWidth: 0, zoneWidth: 0, emptyItems: true },
  input: { answers: "literals", prompt: "? " },
  loops: { runOnce: false, nextLists: true, onCells: false },
  randomBase: 0,
  tolerated: [],
  marks: [],
};

/** Tom Pittman's Tiny BASIC for the 6502. */
const PITTMAN: Dialect = {
  name: "pittman",
  integers: { ...BITS_16, wrap: true },
  lineNumbers: { min: 1, max: 32_767 },
  typedIn: true,
  longNames: false,
  looseEndings: false,
  wordLists: {
    statements: ["LET", "GOTO", "GOSUB", "PRINT", "PR", "IF", "INPUT", "RETURN", "END", "LIST", "RUN", "CLEAR", "REM"],
    values: ["RND", "USR"],
    dotted: false,
    aliases: { PR: "PRINT", CLEAR: "END" },
  },
  ignoresSpaces: true,
  operators: { ...COMMON_OPERATORS, "<>": "<>", "><": "<>" },
  symbols: ";:",
  strings: { areValues: false, apostrophes: false, doubledQuotes: false, mayStayOpen: false },
  comparisons: 0,
  signs: "leading",
  letLists: false,
  bareIf: false,
  print: { numberWidth: 0, zoneWidth: 8, emptyItems: false },
  input: { answers: "expressions", prompt: "? " },
  loops: { runOnce: true, nextLists: false, onCells: false },
  randomBase: 0,
  tolerated: ["lower case", "a line number after THEN"],
  marks: ["PR", "USR", "LIST"],
};

const WANG_STATEMENTS = ["NEXT", "LET", "IF", "GOTO", "GOSUB", "RETURN", "REM", "FOR", "INPUT", "PRINT"];
const WANG_VALUES = ["RND", "ABS", "SIZE"];

/** Li-Chen Wang's Palo Alto Tiny BASIC 2.0 for the 8080. */
const PALO_ALTO: Dialect = {
  name: "palo-alto",
  integers: { ...BITS_16, wrap: false },
  lineNumbers: { min: 1, max: 32_767 },
  typedIn: true,
  longNames: false,
  looseEndings: false,
  wordLists: { statements: [...WANG_STATEMENTS, "STOP", "END"], values: WANG_VALUES, dotted: true, aliases: {} },
  ignoresSpaces: false,
  separator: ";",
  operators: { ...COMMON_OPERATORS, "#": "<>" },
  symbols: "#@_",
  strings: { areValues: false, apostrophes: true, doubledQuotes: false, mayStayOpen: true },
  comparisons: 1,
  signs: "leading",
  letLists: true,
  bareIf: true,
  print: { numberWidth: 6, zoneWidth: 0, emptyItems: false },
  input: { answers: "one expression a line", afterName: ":" },
  loops: { runOnce: true, nextLists: false, onCells: true },
  randomBase: 1,
  tolerated: ["lower case", "END", "THEN", "a line number after THEN"],
  marks: ["a dotted keyword", "# as not-equal"],
};

/** Gordon Brandly's port of Palo Alto Tiny BASIC to the 68000, version 1.2. */
const MOTOROLA_68000: Dialect = {
  ...PALO_ALTO,
  name: "68000",
  integers: { ...BITS_32, wrap: false },
  lineNumbers: { min: 1, max: 65_534 },
  wordLists: {
    statements: [...WANG_STATEMENTS, "POKE", "STOP", "BYE", "CALL", "END"],
    values: ["PEEK", ...WANG_VALUES],
    dotted: true,
    aliases: { BYE: "END" },
  },
  separator: ":",
  operators: { ...PALO_ALTO.operators, "<>": "<>" },
  symbols: "#@_$",
  print: { ...PALO_ALTO.print, numberWidth: 11 },
  input: { answers: "one expression a line", afterName: ": " },
  tolerated: ["END", "THEN", "a line number after THEN", "# as not-equal"],
};

/** Where two fit a file equally well, the earlier is chosen. */
export const HISTORIC_DIALECTS: readonly Dialect[] = [PITTMAN, PALO_ALTO, MOTOROLA_68000];
export const DIALECTS: readonly Dialect[] = [STANDARD, ...HISTORIC_DIALECTS];

export const DIALECT_CHOICES: string = listed(
  DIALECTS.map(({ name }) => name),
  "or",
);

export function dialectNamed(name: string): Dialect | undefined {
  return DIALECTS.find((dialect) => dialect.name === name.toLowerCase());
}

export const notADialect = (name: string): string => `${quoted(name)} is not a dialect; choose ${DIALECT_CHOICES}`;
