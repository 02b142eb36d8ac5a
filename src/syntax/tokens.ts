import { createToken, type IToken, Lexer, type TokenType } from "chevrotain";
import type { Dialect } from "./dialects.js";
import { RESERVED_WORDS } from "./keywords.js";
import type { DataItem } from "./tree.js";
import type { Vocabulary } from "./vocabulary.js";

/** The grammar's tokens have no patterns: which one a stretch of text is depends on the dialect and the position. */
function token(name: string, label: string, ...categories: TokenType[]): TokenType {
  return createToken({ name, label, categories, pattern: Lexer.NA });
}

export const Infix: TokenType = token("Infix", "an operator");
export const Prefix: TokenType = token("Prefix", "a sign");
export const Equals: TokenType = token("Equals", '"="', Infix);
export const Sign: TokenType = token("Sign", "a sign", Infix, Prefix);
export const Name: TokenType = token("Name", "the name of a variable");
export const Numeral: TokenType = token("Numeral", "a number");
export const Text: TokenType = token("Text", "a string");
export const Open: TokenType = token("Open", '"("');
export const Close: TokenType = token("Close", 'a closing ")"');
export const Comma: TokenType = token("Comma", '","');
export const Semicolon: TokenType = token("Semicolon", '";"');
export const Colon: TokenType = token("Colon", '":"');
export const Hash: TokenType = token("Hash", '"#"');
export const Dollar: TokenType = token("Dollar", '"$"');
export const Separator: TokenType = token("Separator", "the end of the statement");
/** Text that belongs to no token. Its lexeme's value says what is wrong. */
export const Stray: TokenType = token("Stray", "stray text");

const KEYWORDS = [...RESERVED_WORDS, "LIST", "RUN"] as const;
const OPERATOR_WORDS: Readonly<Record<string, TokenType>> = { AND: Infix, OR: Infix, MOD: Infix, NOT: Prefix };

/** A REM token spans its comment, and a DATA token its items. */
export const Keyword = Object.fromEntries(
  KEYWORDS.map((word) => [word, token(word, word, ...(OPERATOR_WORDS[word] ? [OPERATOR_WORDS[word]] : []))]),
) as Readonly<Record<(typeof KEYWORDS)[number], TokenType>>;

export const KEYWORD_TOKENS: ReadonlyMap<string, TokenType> = new Map(Object.entries(Keyword));

export const ALL_TOKENS: TokenType[] = [
  ...[Infix, Prefix, Equals, Sign, Name, Numeral, Text, Open, Close],
  ...[Comma, Semicolon, Colon, Hash, Dollar, Separator, Stray],
  ...KEYWORD_TOKENS.values(),
];

/** What a scanner found at an offset. */
export interface Lexeme {
  readonly type: TokenType;
  readonly end: number;
  /** A name or keyword in upper case, a number's digits, a string's content, an operator, or a stray's message. */
  readonly value: string;
  readonly items?: readonly DataItem[];
}

export const lexemeOf = (found: IToken): Lexeme => found.payload;

/** The words that a line may use. */
export interface Language {
  readonly dialect: Dialect;
  readonly vocabulary: Vocabulary;
}

/** One way of reading a line. */
export interface Reading extends Language {
  /** In a dialect without word lists: whether keywords are recognised wherever they stand, and names are one letter. */
  readonly crunched: boolean;
  readonly numbered: boolean;
}

/** What a scanner knows of the text to its left. */
export interface Scan extends Reading {
  previous: TokenType | undefined;
  /** What may come next: the start of a statement, a value, or whatever follows a value. */
  position: "statement" | "value" | "after value";
  /** Inside a FOR, the keyword that would continue it. */
  loopWord: "TO" | "STEP" | undefined;
}
