// The lexer turns one line of text into tokens for the parser. It never fails: text with no meaning becomes a stray
// token that carries its own error message.
//
// It is written by hand because what a stretch of text means depends on the dialect and on the tokens before it.
// Old listings leave out spaces, so the parser may ask for the same line in several modes (see `ReadingMode`).
// Soft keywords such as DO come out as names, and the parser decides which of them are keywords.
//
// This file scans literals, then words, then symbols, and ends with the main loop. tokens.ts defines the token types.

import type { TokenType } from "chevrotain";
import type { Dialect, WordLists } from "../language/dialect.js";
import { DIALECTS } from "../language/dialects.js";
import { IN_QBASIC } from "../language/foreign.js";
import { RESERVED_WORDS, TAB } from "../language/keywords.js";
import { hasFractions, LITERAL } from "../language/numbers.js";
import { type DataItem, FREE_ARRAY, type Signature } from "../language/vocabulary.js";
import { LIMITS } from "../text/limits.js";
import { matchAt } from "../text/search.js";
import { APOSTROPHES, SPACE, skipSpaces } from "../text/source.js";
import { quoted } from "../text/wording.js";
import type { Lexeme, Reading, Scan } from "./tokens.js";
import * as T from "./tokens.js";

const DIGITS = /\d+/y;
const SPACED_DIGITS = new RegExp(`\\d(?:${SPACE}*\\d)*`, "y");
const ANY_LITERAL = new RegExp(LITERAL, "iy");

/** Scans a number in a dialect with fractions. */
function scanLiteral(text: string, offset: number): Lexeme | undefined {
  const value = matchAt(ANY_LITERAL, text, offset);
  return value === undefined ? undefined : { type: T.Numeral, end: offset + value.length, value };
}

export function scanNumeral(text: string, offset: number, dialect: Dialect): Lexeme | undefined {
  const digits = matchAt(dialect.syntax.ignoresSpaces ? SPACED_DIGITS : DIGITS, text, offset);
  if (digits === undefined) return undefined;
  const value = dialect.syntax.ignoresSpaces ? digits.replace(/\D/g, "") : digits;
  return { type: T.Numeral, end: offset + digits.length, value };
}

/** Returns the quote that would close a string starting at this offset, or undefined if no string starts there. */
function closingQuote(text: string, offset: number, dialect: Dialect): string | undefined {
  const opening = text[offset];
  if (opening === '"' || (opening === "'" && dialect.syntax.strings.apostrophes)) return opening;
  if (opening === "“" || opening === "”") return text.includes("”", offset + 1) ? "”" : '"';
  return undefined;
}

function scanString(text: string, offset: number, dialect: Dialect): Lexeme | undefined {
  const quote = closingQuote(text, offset, dialect);
  if (quote === undefined) return undefined;
  const { doubledQuotes, mayStayOpen } = dialect.syntax.strings;
  let close = text.indexOf(quote, offset + 1);
  while (doubledQuotes && close >= 0 && text[close + 1] === quote) close = text.indexOf(quote, close + 2);
  if (close >= 0) {
    const content = text.slice(offset + 1, close);
    return { type: T.Text, end: close + 1, value: doubledQuotes ? content.replaceAll(quote + quote, quote) : content };
  }
  return mayStayOpen
    ? { type: T.Text, end: text.length, value: text.slice(offset + 1) }
    : { type: T.Stray, end: text.length, value: 'this string is never closed; it needs a " at its end' };
}

/** A number may be followed by a comment. In any other bare item, ' and REM are text. */
const BARE_ITEM = new RegExp(`[+-]?[\\d.]+(?=${SPACE}+(?:[${APOSTROPHES}]|REM\\b))|[^,:]*`, "iy");

/** Scans the items of a DATA statement from this offset. A bad item is left for the next token to report. */
function scanData(text: string, offset: number, dialect: Dialect): Lexeme {
  const items: DataItem[] = [];
  const lexeme = (end: number): Lexeme => ({ type: T.Keyword.DATA, end, value: "DATA", items });
  for (let next = offset; ; ) {
    const start = skipSpaces(text, next);
    const string = scanString(text, start, dialect);
    if (string?.type === T.Stray) return lexeme(start);
    const bare = string ? "" : (matchAt(BARE_ITEM, text, start) ?? "");
    const end = string?.end ?? start + bare.length;
    const after = skipSpaces(text, end);
    const more = text[after] === ",";
    if (end > start || more || items.length > 0) items.push({ text: string?.value ?? bare.trim(), quoted: !!string });
    if (!more) return lexeme(end);
    next = after + 1;
  }
}

const RESERVED: ReadonlySet<string> = new Set(RESERVED_WORDS);
const WORD = /[A-Za-z]\w*\$?/y;
const DOTTED_WORD = /[A-Za-z][\w.]*\$?/y;
const ONE_LETTER_NAME = /[A-Za-z]\$?/y;
const LETTER_AND_DIGITS = /[A-Za-z]\d*[$%&!#]?/y;
const CRUNCHED_FN = new RegExp(`FN${SPACE}*${LETTER_AND_DIGITS.source}`, "iy");
const SPACED_FN = new RegExp(
  `FN${SPACE}+(?:[A-Z]\\d*[$%&!#]?(?![\\w.])|(?!(?:${RESERVED_WORDS.join("|")})\\b)[A-Z][\\w.]*[$%&!#]?(?=\\())`,
  "iy",
);
const DEF_FN = new RegExp(`DEF${SPACE}*FN`, "iy");
const GO_TO = new RegExp(`GO${SPACE}+(?:TO|SUB)`, "iy");
const KEYWORD_AND_LETTER = /^(LET|IF|THEN|ELSE)[A-Z]\$?$/;
const REST_OF_LOOP = new RegExp(
  `${SPACE}*=(?:(?!\\b(?:REM|ELSE)\\b)[^:"${APOSTROPHES}]|"[^"]*")*?(?<![A-Z_])TO\\b`,
  "iy",
);

export const FOR_AND_LETTER = /^FOR[A-Z]\d*[%&!#]?$/;

function keyword(word: string, text: string, end: number, scan: Scan): Lexeme {
  if (word === "DATA") return scanData(text, end, scan.dialect);
  return { type: T.KEYWORD_TOKENS.get(word) ?? T.Name, end: word === "REM" ? text.length : end, value: word };
}

/** Scans `GO TO` and `GO SUB`. Where a value is expected, as in `FOR I=GO TO 9`, GO is a name. */
function spacedJump(text: string, offset: number, scan: Scan): Lexeme | undefined {
  const found = scan.position === "value" ? undefined : matchAt(GO_TO, text, offset);
  if (found === undefined) return undefined;
  return keyword(/B$/i.test(found) ? "GOSUB" : "GOTO", text, offset + found.length, scan);
}

/** Matches an operand, which shows that the `%` before it is the remainder operator and not a suffix. */
const OPERAND = new RegExp(`${SPACE}*(?!(?:${[...RESERVED_WORDS, "AS", "XOR"].join("|")})\\b)\\w`, "iy");

/** `%` is part of a name only if the program gives that name a value, so that `A%B` stays a remainder. */
function nameWithSuffix(word: string, text: string, end: number, { dialect, facts, mode }: Scan): Lexeme {
  const suffix = word.endsWith("$") ? "" : text.charAt(end);
  if (dialect.numbers.suffixes[suffix]) return { type: T.Name, end: end + 1, value: word + suffix };
  const name = suffix === "%" || suffix === "&" ? word + suffix : undefined;
  const isSuffixed =
    name !== undefined &&
    (suffix === "&" ||
      (["assigned", "dimensioned", "procedure"] as const).some((fact) => facts.has(fact, name)) ||
      (mode === "optimistic" && matchAt(OPERAND, text, end + 1) === undefined));
  return isSuffixed ? { type: T.Name, end: end + 1, value: name } : { type: T.Name, end, value: word };
}

/** Matches a name that could be a keyword joined to a name or a number. */
export const GLUED = /^(LET|IF|THEN|ELSE|GOTO|GOSUB)(.+)|.THEN$/;

/** Splits the keyword from `BTHEN`, `THENS1` or `GOSUB5`, unless the program uses the whole word as a name. */
function split(word: string, text: string, offset: number, scan: Scan): Lexeme | undefined {
  const { facts, vocabulary } = scan;
  const [isGlued, head, rest = ""] = GLUED.exec(word) ?? [];
  if (!isGlued || vocabulary.functions.has(word) || vocabulary.statements.has(word) || facts.has("procedure", word))
    return undefined;
  const isAssigned = text[skipSpaces(text, offset + word.length)] === "=";
  if (head && scan.position !== "value") {
    const setsRest =
      isAssigned &&
      !head.startsWith("GO") &&
      !facts.has("read", word) &&
      (facts.has("read", rest) || facts.has("assigned", rest));
    if (setsRest || (!isAssigned && /^\d+$/.test(rest))) return keyword(head, text, offset + head.length, scan);
  }
  const length = word.length - "THEN".length;
  if (!scan.inCondition || length < 1 || !word.endsWith("THEN") || facts.has("assigned", word)) return undefined;
  return { type: T.Name, end: offset + length, value: word.slice(0, length) };
}

/** Scans a word as far as it runs. This is how a standard line is read first. */
function wholeWord(text: string, offset: number, spelling: string, scan: Scan): Lexeme {
  const word = spelling.toUpperCase();
  const end = offset + word.length;
  if (RESERVED.has(word)) return keyword(word, text, end, scan);
  if (word.length === 1) return nameWithSuffix(word, text, end, scan);
  const loop = word.length === 4 && FOR_AND_LETTER.test(word) && matchAt(REST_OF_LOOP, text, end) !== undefined;
  const head = loop ? "FOR" : KEYWORD_AND_LETTER.exec(word)?.[1];
  if (head !== undefined) return keyword(head, text, offset + head.length, scan);
  return (
    (word === "GO" ? spacedJump(text, offset, scan) : undefined) ??
    (scan.mode === "split" ? split(word, text, offset, scan) : undefined) ??
    nameWithSuffix(word, text, end, scan)
  );
}

/** REM and DATA swallow what follows, so glued to a word they could hide a mistake such as `REMAINDER=(1+`. */
function wouldSwallowName(word: string, spelling: string, following: string | undefined, scan: Scan): boolean {
  if ((word !== "REM" && word !== "DATA") || spelling.length === word.length) return false;
  if (following === "=" || following === "(") return true;
  const valueIsDue =
    scan.position === "value" && scan.previous !== T.Keyword.NEXT && scan.previous !== T.Keyword.RESTORE;
  return word === "REM" && /^...\D/.test(spelling) && (!scan.numbered || valueIsDue);
}

const isKnown = (word: Signature | undefined): boolean => word !== undefined && !word.needsSpaces;

/** Scans the DEF of `DEFFNA`, or a function's name in `FN A(X)` or in a line without spaces. */
function definedFunction(text: string, offset: number, { position, mode }: Scan): Lexeme | undefined {
  if (position === "statement" && matchAt(DEF_FN, text, offset))
    return { type: T.Soft.DEF, end: offset + "DEF".length, value: "DEF" };
  const name = matchAt(mode === "crunched" ? CRUNCHED_FN : SPACED_FN, text, offset);
  if (name === undefined) return undefined;
  return { type: T.Name, end: offset + name.length, value: name.replace(/\s/g, "").toUpperCase() };
}

/** Scans the longest keyword that starts here, or else a short name. This is how a line without spaces is read. */
function crunchedWord(text: string, offset: number, spelling: string, scan: Scan): Lexeme {
  const upper = spelling.toUpperCase();
  const { statements, functions } = scan.vocabulary;
  const { microsoftSpacing } = scan.dialect.syntax;
  const following = text[skipSpaces(text, offset + spelling.length)];
  for (let length = Math.min(upper.length, LIMITS.wordLength); length > 1; length--) {
    const word = upper.slice(0, length);
    if (RESERVED.has(word) && !wouldSwallowName(word, spelling, following, scan)) {
      return keyword(word, text, offset + length, scan);
    }
    if (microsoftSpacing && word === "USING") return { type: T.Soft.USING, end: offset + length, value: word };
    const isCall = microsoftSpacing && functions.has(word) && text[offset + length] === "(";
    if (isCall || isKnown(statements.get(word)) || isKnown(functions.get(word)) || word === TAB.words[0]) {
      return { type: T.Name, end: offset + length, value: word };
    }
  }
  const name = matchAt(microsoftSpacing ? LETTER_AND_DIGITS : ONE_LETTER_NAME, text, offset) ?? "";
  return spacedJump(text, offset, scan) ?? { type: T.Name, end: offset + name.length, value: name.toUpperCase() };
}

/** Returns where the keyword ends if the text spells it here, in full or as a prefix and a dot. */
function endOfSpelling(word: string, text: string, offset: number, dotted: boolean, scan: Scan): number | undefined {
  let index = offset;
  for (const letter of word) {
    if (scan.dialect.syntax.ignoresSpaces) index = skipSpaces(text, index);
    if (dotted && text[index] === ".") return index + 1;
    if (text[index] !== letter && text[index] !== letter.toLowerCase()) return undefined;
    index++;
  }
  return index;
}

function wordsFor(lists: WordLists, { position, loopWord }: Scan): readonly string[] {
  if (position === "value") return lists.values;
  if (position === "statement") return lists.statements;
  return loopWord ? [loopWord] : [...lists.statements, "THEN"];
}

/** Scans a word of a historic dialect: the first keyword of this position's list that fits, or else one letter. */
function listedWord(text: string, offset: number, lists: WordLists, scan: Scan): Lexeme {
  const tolerated: readonly string[] = scan.dialect.syntax.tolerated;
  const first = text.charAt(offset).toUpperCase();
  for (const word of wordsFor(lists, scan)) {
    if (word[0] !== first) continue;
    // A word that the original lacked had no short form there either.
    const end = endOfSpelling(word, text, offset, lists.dotted && !tolerated.includes(word), scan);
    if (end !== undefined) return { ...keyword(lists.aliases[word] ?? word, text, end, scan), value: word };
  }
  return { type: T.Name, end: offset + 1, value: first };
}

function scanWord(text: string, offset: number, scan: Scan): Lexeme | undefined {
  const { wordLists, dottedNames, microsoftSpacing } = scan.dialect.syntax;
  const spelling = matchAt(wordLists ? ONE_LETTER_NAME : dottedNames ? DOTTED_WORD : WORD, text, offset);
  if (spelling === undefined) return undefined;
  if (wordLists) return listedWord(text, offset, wordLists, scan);
  const defined = microsoftSpacing ? definedFunction(text, offset, scan) : undefined;
  return defined ?? (scan.mode === "crunched" ? crunchedWord : wholeWord)(text, offset, spelling, scan);
}

/** Gives each symbol's token type in a dialect, if the dialect has the symbol. */
const PUNCTUATION: Readonly<Record<string, (dialect: Dialect) => TokenType | false | undefined>> = {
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
