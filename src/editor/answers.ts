import type { DialectName } from "../language/dialect.js";
import type { Construct } from "../language/keywords.js";
import type { Diagnostic } from "../text/diagnostic.js";

/** A stretch of the text, in UTF-16 units from its start. */
export interface Range {
  readonly from: number;
  readonly to: number;
}

export const TOKEN_KINDS = [
  "keyword",
  "builtIn",
  "procedure",
  "variable",
  "parameter",
  "constant",
  "label",
  "lineNumber",
  "number",
  "string",
  "comment",
  "operator",
] as const;
export type TokenKind = (typeof TOKEN_KINDS)[number];

export interface Token extends Range {
  readonly kind: TokenKind;
}

export interface Replacement extends Range {
  readonly replacement: string;
}

export interface Problem extends Range {
  readonly diagnostic: Diagnostic;
  /** The diagnostic's fix, with offsets in place of columns. */
  readonly fix: Replacement | undefined;
}

export interface Completion {
  readonly text: string;
  readonly kind: TokenKind;
  /** The syntax of a keyword or a built-in, or the heading of a procedure. */
  readonly syntax: string | undefined;
  readonly summary: string | undefined;
}

/** Each of the `choices` would replace the range. They are not filtered by what has been typed of the word. */
export interface Completions extends Range {
  readonly choices: readonly Completion[];
}

/** The help for a word, all in plain text. */
export interface Hover extends Range {
  readonly syntax: string;
  readonly summary: string;
  readonly example: string | undefined;
}

/** The text is undefined if the program is refused, and the diagnostics then say why. */
export interface Formatted {
  readonly text: string | undefined;
  readonly diagnostics: Diagnostic[];
}

/** Something that the program defines. Its own range is that of its name. */
export interface Definition extends Range {
  readonly name: string;
  readonly kind: Extract<TokenKind, "procedure" | "variable" | "parameter" | "constant" | "label" | "lineNumber">;
  /** A procedure's heading, a constant's value, or the rest of a label's line. */
  readonly detail: string | undefined;
  /** The whole of a procedure, and otherwise the name. */
  readonly extent: Range;
  /** What a procedure defines for itself. */
  readonly members: readonly Definition[];
}

export interface Topic {
  readonly title: string;
  /** Each entry explains words that are used together, such as FOR and NEXT. */
  readonly entries: readonly Construct[];
}

export interface Refusal {
  /** The reason, as a sentence for the user. */
  readonly refusal: string;
}

/** What can be asked of one version of a text. Each answer is worked out when it is first wanted. */
export interface Analysis {
  readonly dialect: DialectName;
  /** Lists the tokens of the lines that the range touches, or of all, in order, even where a line does not parse. */
  tokens(within?: Range): Token[];
  /** Lists what `check` finds. */
  problems(): Problem[];
  /** Lists the edits that add a `REM @dialect` line, if the offset's line has a warning that offers one, or may give one when run. */
  dialectFixes(offset: number): Replacement[];
  completions(offset: number): Completions | undefined;
  hover(offset: number): Hover | undefined;
  /** Lists the dialect's words by topic. The last has the added words that come with help. */
  topics(addedTitle?: string): Topic[];
  /** Finds the definition of the name, label or line number at the offset. */
  definition(offset: number): Range | undefined;
  /** Lists every mention of what is at the offset, in order, with the definition among them. */
  references(offset: number): Range[];
  /** Lists the program's definitions in order. A line number is among them if a statement names it. */
  outline(): Definition[];
  /** Gives the range of the name at the offset, if it is one that the program chose. */
  renamable(offset: number): Range | Refusal;
  /** Gives the edits, in order, that rename what is at the offset, unless they would change the program's meaning. */
  rename(offset: number, name: string): Replacement[] | Refusal;
  /** Counts the blocks and loops around the line at the offset, for indenting it. */
  depth(offset: number): number;
  /** Formats the text as `fmt` does. */
  formatted(): Formatted;
}
