import { listed, quoted } from "../text/wording.js";
import type { Dialect, HistoricDialect } from "./dialect.js";
import { type Construct, QBASIC_CONSTRUCTS, SOFT_CONSTRUCTS } from "./keywords.js";
import { NUMBER_TYPES, type Numbers, SUFFIXES, type WholeType } from "./numbers.js";
import { MICROSOFT_PRECEDENCE, TINY_PRECEDENCE } from "./operators.js";

/** The operators that are spelled in the same way in every dialect. */
const COMMON_OPERATORS = Object.fromEntries(
  (["+", "-", "*", "/", "=", "<", "<=", ">", ">="] as const).map((operator) => [operator, operator]),
);

const MICROSOFT_OPERATORS = { "<>": "<>", "><": "<>", "=<": "<=", "=>": ">=", "^": "^", "\\": "\\" } as const;

const PLAIN_PRINT = { numberWidth: 0, spacesNumbers: false, zoneWidth: 0, zones: Infinity };

/** The numbers of a dialect that has only one type of them. */
const allOfType = (type: WholeType, randomBase: 0 | 1): Numbers => ({
  usual: type,
  whole: type,
  small: type,
  truth: 1,
  suffixesAreOptional: false,
  suffixes: { $: "string" },
  randomBase,
});

const wordsOf = (constructs: readonly Construct[]): Set<string> => new Set(constructs.flatMap(({ words }) => words));

export const STANDARD: Dialect = {
  name: "standard",
  title: "Standard",
  syntax: {
    lineNumbers: { min: 0, max: 9_999_999 },
    structured: true,
    softWords: wordsOf(SOFT_CONSTRUCTS),
    hexadecimals: true,
    longNames: true,
    arrays: { mostDimensions: 2, anyNameImplied: false, dimKeepsCells: false },
    freeArray: true,
    shortComments: true,
    looseEndings: true,
    separator: ":",
    operators: { ...COMMON_OPERATORS, ...MICROSOFT_OPERATORS, "!=": "<>", "%": "MOD" },
    precedence: TINY_PRECEDENCE,
    strings: { areValues: true, doubledQuotes: true },
    comparisons: Infinity,
    signs: "anywhere",
    loops: { runOnce: false, endMustFit: false, nextLists: true },
    tolerated: [],
    marks: [],
  },
  numbers: allOfType("long", 0),
  printing: {
    ...PLAIN_PRINT,
    emptyItems: true,
    questionMark: true,
    semicolons: true,
    widthItems: true,
    input: { answers: "literals", prompt: "? " },
  },
  vocabulary: { builtIns: "standard", takesExtensions: true, explainsForeignWords: true, pointsToQbasic: true },
};

/** QBasic 1.1's text console, and the numbered Microsoft listings that it runs. */
export const QBASIC: Dialect = {
  name: "qbasic",
  title: "QBasic",
  syntax: {
    ...STANDARD.syntax,
    softWords: wordsOf([...SOFT_CONSTRUCTS, ...QBASIC_CONSTRUCTS]),
    dottedNames: true,
    arrays: { mostDimensions: 8, anyLowerBound: true, anyNameImplied: true, dimKeepsCells: true },
    microsoftSpacing: true,
    longDefs: true,
    passesByReference: true,
    labelsApart: true,
    assignsToFunctions: true,
    freeArray: false,
    operators: { ...COMMON_OPERATORS, ...MICROSOFT_OPERATORS },
    precedence: MICROSOFT_PRECEDENCE,
    strings: { ...STANDARD.syntax.strings, mayStayOpen: true },
    loops: { ...STANDARD.syntax.loops, limitsFirst: true, endMustFit: true },
  },
  numbers: {
    usual: "single",
    whole: "long",
    small: "integer",
    truth: -1,
    suffixes: SUFFIXES,
    suffixesAreOptional: true,
    randomBase: 0,
  },
  printing: {
    ...STANDARD.printing,
    spacesNumbers: true,
    zoneWidth: 14,
    zones: 5,
    tabsToColumn: true,
    sideBySide: true,
    widthItems: false,
    input: { answers: "fields", prompt: "? " },
  },
  vocabulary: { ...STANDARD.vocabulary, builtIns: "qbasic", pointsToQbasic: false, refusesLeftOut: true },
  codePage: "cp437",
};

const HISTORIC_SYNTAX = {
  lineNumbers: { min: 1, max: 32_767 },
  needsNumbers: true,
  numberAloneDeletes: true,
  faultsWait: true,
  structured: false,
  softWords: new Set<string>(),
  longNames: false,
  arrays: STANDARD.syntax.arrays,
  precedence: TINY_PRECEDENCE,
  signs: "leading",
} as const satisfies Partial<Dialect["syntax"]>;

const HISTORIC_WORDS: Dialect["vocabulary"] = { builtIns: "historic" };

/** Tom Pittman's Tiny BASIC for the 6502. */
const PITTMAN: HistoricDialect = {
  name: "pittman",
  title: "Pittman",
  syntax: {
    ...HISTORIC_SYNTAX,
    wordLists: {
      statements: "LET GOTO GOSUB PRINT PR IF INPUT RETURN END LIST RUN CLEAR REM".split(" "),
      values: ["RND", "USR"],
      dotted: false,
      aliases: { PR: "PRINT", CLEAR: "END" },
    },
    ignoresSpaces: true,
    operators: { ...COMMON_OPERATORS, "<>": "<>", "><": "<>" },
    strings: { areValues: false },
    comparisons: 0,
    loops: { runOnce: true, endMustFit: false },
    tolerated: ["lower case", "a line number after THEN"],
    marks: ["PR", "USR", "LIST"],
  },
  numbers: allOfType("wrapping", 0),
  printing: {
    ...PLAIN_PRINT,
    zoneWidth: 8,
    semicolons: true,
    closingColon: true,
    input: { answers: "expressions", prompt: "? " },
  },
  vocabulary: HISTORIC_WORDS,
  original: {
    lineLength: 72,
    refusesLinesOver: 76,
    gosubDepth: Infinity,
    needsEnd: true,
    editingKeys: { _: "erases the character before it" },
    eraser: "_",
    largestLiteral: NUMBER_TYPES.integer.max,
    leastNumber: NUMBER_TYPES.integer.min,
    overhead: { line: 3, program: 5 },
  },
};

const WANG_STATEMENTS = ["NEXT", "LET", "IF", "GOTO", "GOSUB", "RETURN", "REM", "FOR", "INPUT", "PRINT"];
const WANG_VALUES = ["RND", "ABS", "SIZE"];

/** Li-Chen Wang's Palo Alto Tiny BASIC 2.0 for the 8080. */
const PALO_ALTO: HistoricDialect = {
  name: "palo-alto",
  title: "Palo Alto",
  syntax: {
    ...HISTORIC_SYNTAX,
    freeArray: true,
    wordLists: { statements: [...WANG_STATEMENTS, "STOP", "END"], values: WANG_VALUES, dotted: true, aliases: {} },
    separator: ";",
    operators: { ...COMMON_OPERATORS, "#": "<>" },
    strings: { areValues: false, apostrophes: true, mayStayOpen: true },
    comparisons: 1,
    letLists: true,
    bareIf: true,
    loops: { runOnce: true, endMustFit: false, onCells: true },
    tolerated: ["lower case", "END", "THEN", "a line number after THEN"],
    marks: ["a dotted keyword", "# as not-equal"],
  },
  numbers: allOfType("integer", 1),
  printing: {
    ...PLAIN_PRINT,
    numberWidth: 6,
    widthItems: true,
    returnItems: true,
    input: { answers: "one expression a line", afterName: ":" },
  },
  vocabulary: HISTORIC_WORDS,
  original: {
    lineLength: 63,
    gosubDepth: 18,
    jumpsEndLines: true,
    editingKeys: { "}": "cancels the line" },
    largestLiteral: NUMBER_TYPES.integer.max,
    leastNumber: -NUMBER_TYPES.integer.max,
    overhead: { line: 3, program: 0 },
    cells: { bytes: 2, most: 2 ** 14 },
  },
};

/** Gordon Brandly's port of Palo Alto Tiny BASIC to the 68000, version 1.2. */
const MOTOROLA_68000: HistoricDialect = {
  ...PALO_ALTO,
  name: "68000",
  title: "68000",
  syntax: {
    ...PALO_ALTO.syntax,
    lineNumbers: { min: 1, max: 65_534 },
    wordLists: {
      statements: [...WANG_STATEMENTS, "POKE", "STOP", "BYE", "CALL", "END"],
      values: ["PEEK", ...WANG_VALUES],
      dotted: true,
      aliases: { BYE: "END" },
    },
    separator: ":",
    operators: { ...PALO_ALTO.syntax.operators, "<>": "<>" },
    tolerated: ["END", "THEN", "a line number after THEN", "# as not-equal"],
  },
  numbers: allOfType("long", 1),
  printing: {
    ...PALO_ALTO.printing,
    numberWidth: 11,
    characterItems: true,
    input: { answers: "one expression a line", afterName: ": " },
  },
  original: {
    ...PALO_ALTO.original,
    lineLength: 78,
    gosubDepth: 128,
    takesTabs: true,
    editingKeys: {},
    largestLiteral: 2_147_483_639,
    leastNumber: NUMBER_TYPES.long.min,
    cells: { bytes: 4, most: 2 ** 16 },
  },
};

/** When two dialects fit a file equally well, the loader chooses the earlier one. */
export const HISTORIC_DIALECTS: readonly HistoricDialect[] = [PITTMAN, PALO_ALTO, MOTOROLA_68000];
export const DIALECTS: readonly Dialect[] = [STANDARD, QBASIC, ...HISTORIC_DIALECTS];

export const DIALECT_MENU: readonly (Pick<Dialect, "name" | "title"> & { readonly isHistoric: boolean })[] =
  DIALECTS.map(({ name, title, original }) => ({ name, title, isHistoric: original !== undefined }));

export const DIALECT_CHOICES: string = listed(
  DIALECTS.map(({ name }) => name),
  "or",
);

export function dialectNamed(name: string): Dialect | undefined {
  return DIALECTS.find((dialect) => dialect.name === name.toLowerCase());
}

export const notADialect = (name: string): string => `${quoted(name)} is not a dialect; choose ${DIALECT_CHOICES}`;
