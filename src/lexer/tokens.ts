import { createToken, type IToken, Lexer, type TokenType } from "chevrotain";
import { RESERVED_WORDS, SOFT_OPERATORS, SOFT_WORDS, type SoftWord } from "../language/keywords.js";
import type { DataItem, Facts, Language } from "../language/vocabulary.js";
import type { Span } from "../text/source.js";

/** The classes of token that can be told apart before names are resolved. */
export const LEXICAL_KINDS = [
  "line number",
  "keyword",
  "name",
  "number",
  "string",
  "operator",
  "punctuation",
  "separator",
  "data",
  "comment",
  "stray",
] as const;
export type LexicalKind = (typeof LEXICAL_KINDS)[number];

const KINDS = new Map<TokenType, LexicalKind>();

export const kindOf = (type: TokenType): LexicalKind => KINDS.get(type) ?? "stray";

/** The grammar's tokens have no patterns: which one a stretch of text is depends on the dialect and the position. */
function token(name: string, kind: LexicalKind, label: string, ...categories: TokenType[]): TokenType {
  const type = createToken({ name, label, categories, pattern: Lexer.NA });
  KINDS.set(type, kind);
  return type;
}

export const Infix: TokenType = token("Infix", "operator", "an operator");
export const Prefix: TokenType = token("Prefix", "operator", "a sign");
export const Equals: TokenType = token("Equals", "operator", '"="', Infix);
export const Sign: TokenType = token("Sign", "operator", "a sign", Infix, Prefix);
export const Name: TokenType = token("Name", "name", "the name of a variable");
/** A name that the parser has found to start a call. */
export const Command: TokenType = token("Command", "name", "a command");
export const Label: TokenType = token("Label", "name", "a label");
export const Numeral: TokenType = token("Numeral", "number", "a number");
export const Text: TokenType = token("Text", "string", "a string");
export const Open: TokenType = token("Open", "punctuation", '"("');
export const Close: TokenType = token("Close", "punctuation", 'a closing ")"');
export const Comma: TokenType = token("Comma", "punctuation", '","');
export const Semicolon: TokenType = token("Semicolon", "punctuation", '";"');
export const Colon: TokenType = token("Colon", "punctuation", '":"');
export const Hash: TokenType = token("Hash", "punctuation", '"#"');
export const Dollar: TokenType = token("Dollar", "punctuation", '"$"');
export const Separator: TokenType = token("Separator", "separator", "the end of the statement");
/** Text that belongs to no token. Its value says what is wrong. */
export const Stray: TokenType = token("Stray", "stray", "stray text");

const KEYWORDS = [...RESERVED_WORDS, "LIST", "RUN"] as const;
const CATEGORIES: Readonly<Record<string, TokenType[]>> = { AND: [Infix], OR: [Infix], MOD: [Infix], NOT: [Prefix] };

/** A REM token spans its comment, and a DATA token its items. */
export const Keyword = Object.fromEntries(
  KEYWORDS.map((word) => [
    word,
    token(word, word === "REM" ? "comment" : "keyword", word, ...(CATEGORIES[word] ?? [])),
  ]),
) as Readonly<Record<(typeof KEYWORDS)[number], TokenType>>;

export const KEYWORD_TOKENS: ReadonlyMap<string, TokenType> = new Map(Object.entries(Keyword));

/** The lexer gives these as names, and the parser retypes one where it is a keyword. */
export const Soft = Object.fromEntries(
  SOFT_WORDS.map((word) => [word, token(word, "keyword", word, ...(SOFT_OPERATORS.includes(word) ? [Infix] : []))]),
) as Readonly<Record<SoftWord, TokenType>>;

export const ALL_TOKENS: TokenType[] = [...KINDS.keys()];

export interface ScannedToken extends IToken {
  readonly end: number;
  readonly value: string;
  readonly items: readonly DataItem[] | undefined;
}

export function tokenOf({ type, end, value, items }: Lexeme, text: string, startOffset: number): ScannedToken {
  const image = text.slice(startOffset, end);
  return { tokenType: type, tokenTypeIdx: type.tokenTypeIdx ?? 0, startOffset, image, end, value, items };
}

export function retype(found: ScannedToken, type: TokenType): void {
  found.tokenType = type;
  found.tokenTypeIdx = type.tokenTypeIdx ?? 0;
}

export const spanOf = ({ startOffset, end }: ScannedToken): Span => ({ at: startOffset, end });

/**
 * How the lexer divides letters into words.
 * - `words`: a name runs as far as it can.
 * - `crunched`: the keywords of old listings are found anywhere, and names have one letter, and in Microsoft's any digits.
 * - `split`: like `words`, but a keyword is split from a name or number that is joined to it.
 * - `optimistic`: like `words`, but whatever could be a procedure or an `N%` is taken for one.
 */
export type ReadingMode = "words" | "crunched" | "split" | "optimistic";

/** Everything that one attempt to read a line depends on. */
export interface Reading extends Language {
  readonly mode: ReadingMode;
  readonly facts: Facts;
  readonly numbered: boolean;
}

/** The lexer's state: what it knows of the text to its left. */
export interface Scan extends Reading {
  previous?: TokenType;
  /** What may come next: the start of a statement, a value, or whatever follows a value. */
  position: "statement" | "value" | "after value";
  /** Whether an IF still waits for its THEN. */
  inCondition: boolean;
  /** Inside a FOR, the keyword that would continue it. */
  loopWord?: "TO" | "STEP" | undefined;
}

/** What a scanner found at an offset. */
export interface Lexeme {
  readonly type: TokenType;
  readonly end: number;
  /** A name or keyword in upper case, a number's digits, a string's content, an operator, or a stray's message. */
  readonly value: string;
  readonly items?: readonly DataItem[];
}
