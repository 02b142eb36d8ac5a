// The language, declared as data. Nothing here reads a program: each later stage looks up what it needs.
//
// A `Dialect` is four records of rules (syntax, numbers, printing and vocabulary) over one grammar and one engine.
// Code tests a rule and never a dialect's name, so a new dialect is mostly a new record.
//
// - dialect.ts defines the rules, and dialects.ts gives each dialect's values.
// - numbers.ts has the number types, and operators.ts each operator's precedence and meaning.
// - keywords.ts lists the grammar's words with their help.
// - vocabulary.ts describes built-in statements and functions, whose code is in `vm`.
// - directives.ts reads `REM @dialect` and `REM @world`.
// - foreign.ts has advice on the words and syntax of other languages.

import type { Bounds } from "../text/bounds.js";
import { countCharacters } from "../text/characters.js";
import type { CodePage } from "../text/codecs.js";
import { withCommas } from "../text/wording.js";
import { NUMBER_TYPES, type NumberRules, type Numbers, type ValueType } from "./numbers.js";
import type { Operator, Precedence } from "./operators.js";

export type HistoricName = "pittman" | "palo-alto" | "68000";
export type DialectName = "standard" | "qbasic" | HistoricName;

/** A spelling or construct that some dialects have and others lack. Messages quote these names. */
export type DialectFeature =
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
  /** Maps a keyword to the one that it stands for, as PR stands for PRINT. */
  readonly aliases: Readonly<Record<string, string>>;
}

/** The limits of an original interpreter that are tighter than its dialect's here. They were found by running it. */
export interface Original {
  /** The most characters in a typed line, counting its number. */
  readonly lineLength: number;
  /** The length past which it refuses a line. Without this, it silently drops the rest of a long line. */
  readonly refusesLinesOver?: number;
  /** The most open GOSUBs, or Infinity if only memory limits them. */
  readonly gosubDepth: number;
  /** Whether passing the last line is an error. */
  readonly needsEnd?: boolean;
  /** Whether GOTO, RETURN and STOP must be last on their lines. */
  readonly jumpsEndLines?: boolean;
  /** Whether a tab may stand outside a string. */
  readonly takesTabs?: boolean;
  /** The characters that edit a line as it is typed, each with what it does. */
  readonly editingKeys: Readonly<Record<string, string>>;
  /** The editing key that takes back one character. */
  readonly eraser?: string;
  readonly largestLiteral: number;
  readonly leastNumber: number;
  /** The bytes of a stored program besides its statements: for each line, and once. */
  readonly overhead: { readonly line: number; readonly program: number };
  /** The bytes of a cell of `@()`, and the most cells that it can have. */
  readonly cells?: { readonly bytes: number; readonly most: number };
}

/** How a dialect is written. Here and in the other records, a rule that is left out does not hold. */
interface Syntax {
  readonly lineNumbers: Bounds;
  /** Whether every statement needs a line number. */
  readonly needsNumbers?: boolean;
  /** Whether a number alone deletes its line, as it did at the original's prompt. */
  readonly numberAloneDeletes?: boolean;
  /** Whether a statement that does not parse is an error only once the run reaches it. */
  readonly faultsWait?: boolean;
  /** The keywords, if they are a fixed few that need no spaces. Without them, a line is read as whole words first. */
  readonly wordLists?: WordLists;
  /** Whether there are labels, blocks, procedures and declarations, and the words that are not reserved for them. */
  readonly structured: boolean;
  /** The keywords that are not reserved. */
  readonly softWords: ReadonlySet<string>;
  /** Whether `&HFF` is a number. */
  readonly hexadecimals?: boolean;
  /** Whether there are names besides those of the variables A to Z: longer ones, and those of arrays. */
  readonly longNames: boolean;
  /** Whether a name may hold dots. */
  readonly dottedNames?: boolean;
  readonly arrays: {
    readonly mostDimensions: number;
    /** Whether a lower bound may be negative, or be worked out during the run. */
    readonly anyLowerBound?: boolean;
    /** Whether an array with a long name is made by setting a cell of it, with no DIM. */
    readonly anyNameImplied: boolean;
    /** Whether a repeated DIM keeps the cells. If so, the main program's constant bounds hold from the start. */
    readonly dimKeepsCells: boolean;
  };
  /** Whether spaces count for as little as in Microsoft's listings, which have `FORI=1TOQ1`, `FN A(X)` and `> =`. */
  readonly microsoftSpacing?: boolean;
  /** Whether a DEF may have several lines, up to an END DEF. */
  readonly longDefs?: boolean;
  /** Whether a parameter is another name for its argument, unless that has brackets, as in `NAME (a)`. */
  readonly passesByReference?: boolean;
  /** Whether a label may have the name of a variable. */
  readonly labelsApart?: boolean;
  /** Whether `MID$(…)` may be given a value. */
  readonly assignsToFunctions?: boolean;
  /** Whether `@()` is an array. */
  readonly freeArray?: boolean;
  /** Whether `'` and `//` start comments. */
  readonly shortComments?: boolean;
  /** Whether ELSE or a comment may follow a statement with no separator between. */
  readonly looseEndings?: boolean;
  readonly ignoresSpaces?: boolean;
  readonly separator?: ":" | ";";
  /** Maps each spelling to its operator. */
  readonly operators: Readonly<Record<string, Operator>>;
  readonly precedence: Precedence;
  readonly strings: {
    /** Whether a string is a value, or only ever an item of PRINT or INPUT. */
    readonly areValues: boolean;
    readonly apostrophes?: boolean;
    readonly doubledQuotes?: boolean;
    readonly mayStayOpen?: boolean;
  };
  /** How many comparisons an expression may hold outside brackets. With 0, an IF needs one and only an IF may. */
  readonly comparisons: number;
  /** Whether a sign may stand before any operand, or only before a sum, where it means `0-`. */
  readonly signs: "anywhere" | "leading";
  /** Whether one LET may hold several assignments. */
  readonly letLists?: boolean;
  /** Whether an IF may govern nothing. */
  readonly bareIf?: boolean;
  readonly loops: {
    readonly runOnce: boolean;
    /** Whether the limit and the step are worked out before the variable is set. */
    readonly limitsFirst?: boolean;
    /** Whether it is an overflow if the value that ends a loop does not fit the variable. */
    readonly endMustFit: boolean;
    readonly nextLists?: boolean;
    readonly onCells?: boolean;
  };
  /** The features that are accepted here, but that the original interpreter refuses. */
  readonly tolerated: readonly DialectFeature[];
  /** The features that identify a file as this dialect, because no typing mistake would produce them. */
  readonly marks: readonly DialectFeature[];
}

/** How INPUT asks, and what it takes for an answer. With "fields", one line answers every target, between commas. */
export type InputRules =
  | { readonly answers: "literals" | "fields" | "expressions"; readonly prompt: string }
  | { readonly answers: "one expression a line"; readonly afterName: string };

/** How PRINT and INPUT use the screen. */
interface Printing {
  readonly numberWidth: number;
  /** Whether a number has a place for its sign before it, and a space after it. */
  readonly spacesNumbers: boolean;
  /** A comma pads to the next multiple of this many columns. With 0 it only joins. */
  readonly zoneWidth: number;
  /** How many zones a line has. A comma in the last one starts a new line. */
  readonly zones: number;
  /** Whether TAB counts columns from 1 and may start a new line, and a TAB or SPC at the end keeps the line open. */
  readonly tabsToColumn?: boolean;
  readonly emptyItems?: boolean;
  /** Whether two items need nothing between them. */
  readonly sideBySide?: boolean;
  /** Whether `?` stands for PRINT. */
  readonly questionMark?: boolean;
  /** Whether `;` joins items. */
  readonly semicolons?: boolean;
  /** Whether a `:` may end the list. */
  readonly closingColon?: boolean;
  /** Whether there are the items `#n` for a width, `$n` for a character, and `_` for a carriage return. */
  readonly widthItems?: boolean;
  readonly characterItems?: boolean;
  readonly returnItems?: boolean;
  readonly input: InputRules;
}

/** Which words a dialect has besides those of its grammar. */
interface Words {
  /** The set of built-in words. A dialect with word lists has only those of the set that its lists name. */
  readonly builtIns: "standard" | "qbasic" | "historic";
  readonly takesExtensions?: boolean;
  /** Whether a line that does not parse is searched for the words of other languages, to give better advice. */
  readonly explainsForeignWords?: boolean;
  /** Whether that advice points to the qbasic dialect, for what only it has. */
  readonly pointsToQbasic?: boolean;
  /** Whether a name that nothing sets is an error if it is a word that QBasic has and we leave out, such as PEEK. */
  readonly refusesLeftOut?: boolean;
}

/** A record of choices over the one grammar and the one engine. Other code asks for its fields, and never its name. */
export interface Dialect {
  readonly name: DialectName;
  readonly title: string;
  readonly syntax: Syntax;
  readonly numbers: Numbers;
  readonly printing: Printing;
  readonly vocabulary: Words;
  /** The code page of the character codes from 128 to 255, and of a file that is not Unicode. */
  readonly codePage?: CodePage;
  readonly original?: Original;
}

export interface HistoricDialect extends Dialect {
  readonly name: HistoricName;
  readonly syntax: Syntax & { readonly wordLists: WordLists };
  readonly original: Original;
}

export const isHistoric = (dialect: Dialect): dialect is HistoricDialect => dialect.original !== undefined;

export const theOriginal = ({ name }: Dialect): string => `the original ${name} interpreter`;

export const wholeNumbersOf = ({ numbers }: Dialect): NumberRules => NUMBER_TYPES[numbers.whole];

/** The type that a name has unless a declaration gives it another. */
export const typeOfName = (name: string, { suffixes, usual }: Numbers): ValueType => suffixes[name.slice(-1)] ?? usual;

/** Says what the original does with a line that is too long for it. Losing only trailing spaces is harmless. */
export function describeLength(text: string, dialect: HistoricDialect): string | undefined {
  const { lineLength, refusesLinesOver } = dialect.original;
  if (text.length <= lineLength) return undefined;
  const length = countCharacters(refusesLinesOver === undefined ? text.trimEnd() : text);
  if (length <= lineLength) return undefined;
  const fate =
    refusesLinesOver === undefined
      ? `silently cuts it to ${lineLength}`
      : `is made for ${lineLength}, and refuses more than ${refusesLinesOver}`;
  return `${withCommas(length)} characters, but ${theOriginal(dialect)} ${fate}`;
}
