import type { Dialect } from "../language/dialect.js";
import { LITERAL } from "../language/numbers.js";
import type { DataItem } from "../language/vocabulary.js";
import { matchAt } from "../text/search.js";
import { APOSTROPHES, SPACE, skipSpaces } from "../text/source.js";
import type { Lexeme } from "./tokens.js";
import { Keyword, Numeral, Stray, Text } from "./tokens.js";

const DIGITS = /\d+/y;
const SPACED_DIGITS = new RegExp(`\\d(?:${SPACE}*\\d)*`, "y");

const ANY_LITERAL = new RegExp(LITERAL, "iy");

/** Scans a number in a dialect with fractions. */
export function scanLiteral(text: string, offset: number): Lexeme | undefined {
  const value = matchAt(ANY_LITERAL, text, offset);
  return value === undefined ? undefined : { type: Numeral, end: offset + value.length, value };
}

export function scanNumeral(text: string, offset: number, dialect: Dialect): Lexeme | undefined {
  const digits = matchAt(dialect.syntax.ignoresSpaces ? SPACED_DIGITS : DIGITS, text, offset);
  if (digits === undefined) return undefined;
  const value = dialect.syntax.ignoresSpaces ? digits.replace(/\D/g, "") : digits;
  return { type: Numeral, end: offset + digits.length, value };
}

/** Returns the quote that would close a string starting at this offset, or undefined if no string starts there. */
function closingQuote(text: string, offset: number, dialect: Dialect): string | undefined {
  const opening = text[offset];
  if (opening === '"' || (opening === "'" && dialect.syntax.strings.apostrophes)) return opening;
  if (opening === "“" || opening === "”") return text.includes("”", offset + 1) ? "”" : '"';
  return undefined;
}

export function scanString(text: string, offset: number, dialect: Dialect): Lexeme | undefined {
  const quote = closingQuote(text, offset, dialect);
  if (quote === undefined) return undefined;
  const { doubledQuotes, mayStayOpen } = dialect.syntax.strings;
  let close = text.indexOf(quote, offset + 1);
  while (doubledQuotes && close >= 0 && text[close + 1] === quote) close = text.indexOf(quote, close + 2);
  if (close >= 0) {
    const content = text.slice(offset + 1, close);
    return { type: Text, end: close + 1, value: doubledQuotes ? content.replaceAll(quote + quote, quote) : content };
  }
  return mayStayOpen
    ? { type: Text, end: text.length, value: text.slice(offset + 1) }
    : { type: Stray, end: text.length, value: 'this string is never closed; it needs a " at its end' };
}

/** A number may be followed by a comment. In any other bare item, ' and REM are text. */
const BARE_ITEM = new RegExp(`[+-]?[\\d.]+(?=${SPACE}+(?:[${APOSTROPHES}]|REM\\b))|[^,:]*`, "iy");

/** Scans the items of a DATA statement from this offset. A bad item is left for the next token to report. */
export function scanData(text: string, offset: number, dialect: Dialect): Lexeme {
  const items: DataItem[] = [];
  const lexeme = (end: number): Lexeme => ({ type: Keyword.DATA, end, value: "DATA", items });
  for (let next = offset; ; ) {
    const start = skipSpaces(text, next);
    const string = scanString(text, start, dialect);
    if (string?.type === Stray) return lexeme(start);
    const bare = string ? "" : (matchAt(BARE_ITEM, text, start) ?? "");
    const end = string?.end ?? start + bare.length;
    const after = skipSpaces(text, end);
    const more = text[after] === ",";
    if (end > start || more || items.length > 0) items.push({ text: string?.value ?? bare.trim(), quoted: !!string });
    if (!more) return lexeme(end);
    next = after + 1;
  }
}
