// The lexer turns one line of text into tokens for the parser. It never fails: text with no meaning becomes a stray
// token that carries its own error message.
//
// It is written by hand because what a stretch of text means depends on the dialect and on the tokens before it.
// Old listings leave out spaces, so the parser may ask for the same line in several modes (see `ReadingMode`).
// Soft keywords such as DO come out as names, and the parser decides which of them are keywords.
//
// - lexer.ts has the main loop, `tokenize`, and scans operators and punctuation.
// - scan-words.ts scans keywords and names, and scan-literals.ts numbers, strings and DATA items.
// - tokens.ts defines the token types and the lexer's state.

import type { TokenType } from "chevrotain";
import type { Dialect } from "../language/dialect.js";
import { DIALECTS } from "../language/dialects.js";
import { IN_QBASIC } from "../language/foreign.js";
import { hasFractions } from "../language/numbers.js";
import { FREE_ARRAY } from "../language/vocabulary.js";
import { matchAt } from "../text/search.js";
import { APOSTROPHES, skipSpaces } from "../text/source.js";
import { quoted } from "../text/wording.js";
import { scanLiteral, scanNumeral, scanString } from "./scan-literals.js";
import { scanWord } from "./scan-words.js";
import type { Lexeme, Reading, Scan } from "./tokens.js";
import * as T from "./tokens.js";

/** Gives each symbol's token type in a dialect, or false if the dialect lacks the symbol. */
const PUNCTUATION: Readonly<Record<string, (dialect: Dialect) => TokenType | false>> = {
  "(": () => T.Open,
  ")": () => T.Close,
  ",": () => T.Comma,
  ";": ({ printing }) => printing.semicolons && T.Semicolon,
  ":": ({ printing }) => printing.closingColon && T.Colon,
  "#": ({ printing }) => printing.widthItems && T.Hash,
  $: ({ printing }) => printing.characterItems && T.Dollar,
  "?": ({ printing }) => printing.questionMark && T.Keyword.PRINT,
  [FREE_ARRAY.name]: ({ syntax }) => syntax.freeArray && T.Name,
};

const HEXADECIMAL = /H[\dA-F]+/iy;

const OPERATOR_TOKENS: Readonly<Record<string, TokenType>> = { "=": T.Equals, "+": T.Sign, "-": T.Sign };

const OPERATOR_STARTS: ReadonlySet<string> = new Set(
  DIALECTS.flatMap(({ syntax }) => Object.keys(syntax.operators).map((spelling) => spelling.charAt(0))),
);

function scanOperator(text: string, offset: number, { dialect, position }: Scan): Lexeme | undefined {
  const first = text.charAt(offset);
  if (!OPERATOR_STARTS.has(first) || (first === "#" && position !== "after value")) return undefined;
  const { ignoresSpaces, microsoftSpacing } = dialect.syntax;
  const second = ignoresSpaces || microsoftSpacing ? skipSpaces(text, offset + 1) : offset + 1;
  const long = second < text.length ? dialect.syntax.operators[first + text.charAt(second)] : undefined;
  const value = long ?? dialect.syntax.operators[first];
  return value && { type: OPERATOR_TOKENS[value] ?? T.Infix, end: long ? second + 1 : offset + 1, value };
}

function explainStray(character: string, next: string, { dialect }: Scan): string {
  if (character === "." && /\d/.test(next))
    return `only whole numbers are allowed, so there is no decimal point; that is ${IN_QBASIC}`;
  if (/\p{L}/u.test(character)) return `${quoted(character)} is not allowed in a name, which is made of A to Z`;
  if (/\p{C}|\p{Z}/u.test(character)) {
    const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
    return `there is an invisible character here (U+${code}); delete it`;
  }
  const where = dialect.syntax.wordLists ? `in the ${dialect.name} dialect` : "outside a string";
  return `${quoted(character)} has no meaning ${where}`;
}

/** Scans anything that is not a word, a number or a string. Text with no meaning becomes a stray token. */
function scanSymbol(text: string, offset: number, scan: Scan): Lexeme {
  const { separator, shortComments } = scan.dialect.syntax;
  const value = String.fromCodePoint(text.codePointAt(offset) ?? 0);
  const end = offset + value.length;
  if (value === separator) return { type: T.Separator, end, value };
  const comment = { type: T.Keyword.REM, end: text.length, value: "REM" };
  if (shortComments && APOSTROPHES.includes(value)) return comment;
  if (shortComments && text.startsWith("//", offset)) {
    if (scan.position === "statement") return comment;
    return { type: T.Stray, end: end + 1, value: `"//" must start a statement; divide with "/", or comment with '` };
  }
  const digits = scan.dialect.syntax.hexadecimals && value === "&" ? matchAt(HEXADECIMAL, text, end) : undefined;
  if (digits) return { type: T.Numeral, end: end + digits.length, value: String(Number.parseInt(digits.slice(1), 16)) };
  const operator = scanOperator(text, offset, scan);
  if (operator) return operator;
  if (value === "_" && scan.dialect.printing.returnItems) return { type: T.Text, end, value: "\r" };
  const type = PUNCTUATION[value]?.(scan.dialect);
  return type ? { type, end, value } : { type: T.Stray, end, value: explainStray(value, text.charAt(end), scan) };
}

const { Keyword } = T;
const BEFORE_STATEMENT: ReadonlySet<TokenType> = new Set([T.Separator, Keyword.THEN, Keyword.ELSE]);
const COMPLETE: ReadonlySet<TokenType> = new Set([
  ...[T.Name, T.Numeral, T.Text, T.Close],
  ...[Keyword.RETURN, Keyword.END, Keyword.STOP, Keyword.WEND],
]);

function advance(scan: Scan, { type, value }: Lexeme): void {
  const isCommand = type === T.Name && scan.position !== "value" && scan.vocabulary.statements.has(value);
  scan.position = BEFORE_STATEMENT.has(type) ? "statement" : COMPLETE.has(type) && !isCommand ? "after value" : "value";
  if (type === Keyword.FOR) scan.loopWord = "TO";
  else if (type === Keyword.TO) scan.loopWord = "STEP";
  else if (type === T.Separator) scan.loopWord = undefined;
  if (type === Keyword.IF || scan.position === "statement") scan.inCondition = type === Keyword.IF;
  scan.previous = type;
}

/** Returns the tokens of a line from `start` on. `position` says whether a statement or a value is expected there. */
export function tokenize(text: string, start: number, reading: Reading, position: Scan["position"]): T.ScannedToken[] {
  const { dialect, vocabulary, mode, facts, numbered } = reading;
  const scan: Scan = { dialect, vocabulary, mode, facts, numbered, position, inCondition: false };
  const tokens: T.ScannedToken[] = [];
  for (let offset = skipSpaces(text, start); offset < text.length; ) {
    const lexeme =
      scanWord(text, offset, scan) ??
      (hasFractions(dialect.numbers) ? scanLiteral(text, offset) : scanNumeral(text, offset, dialect)) ??
      scanString(text, offset, dialect) ??
      scanSymbol(text, offset, scan);
    advance(scan, lexeme);
    tokens.push(T.tokenOf(lexeme, text, offset));
    offset = skipSpaces(text, lexeme.end);
  }
  return tokens;
}
