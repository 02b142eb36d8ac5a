import * as T from "../lexer/tokens.js";
import { type Span, skipSpaces } from "../text/source.js";
import type { PackedTokens, ParsedLine, Tree } from "./tree.js";

/** A token as the tree keeps it. Only spaces stand between two of them. */
export interface KeptToken extends Span {
  readonly kind: T.LexicalKind;
}

const DATA_WORD = "DATA".length;

export function packTokens(tokens: readonly T.ScannedToken[], text: string, numberEnd: number): PackedTokens {
  const units: number[] = [];
  const add = (kind: T.LexicalKind, at: number, end: number): void => {
    if (at < end) units.push(T.LEXICAL_KINDS.indexOf(kind), at, end);
  };
  add("line number", skipSpaces(text, 0), numberEnd);
  for (const { tokenType, startOffset, end, items } of tokens) {
    add(T.kindOf(tokenType), startOffset, items ? startOffset + DATA_WORD : end);
    if (items) add("data", skipSpaces(text, startOffset + DATA_WORD), end);
  }
  return String.fromCharCode(...units);
}

export const countTokens = ({ tokens }: { readonly tokens: PackedTokens }): number => tokens.length / 3;

/** The line's tokens, its number and its comment included. A line that is refused for its size has none. */
export function tokensOf({ tokens }: { readonly tokens: PackedTokens }): KeptToken[] {
  return Array.from({ length: countTokens({ tokens }) }, (_, index) => ({
    kind: T.LEXICAL_KINDS[tokens.charCodeAt(3 * index)] as T.LexicalKind,
    at: tokens.charCodeAt(3 * index + 1),
    end: tokens.charCodeAt(3 * index + 2),
  }));
}

/** What to write for a token, given the spaces before it and its own text. */
type TokenWriter = (token: KeptToken, spaces: string, spelling: string) => string;

const asWritten: TokenWriter = (_, spaces, spelling) => spaces + spelling;

export function printLine(line: ParsedLine, write: TokenWriter = asWritten): string {
  let [printed, offset] = ["", 0];
  for (const token of tokensOf(line)) {
    printed += write(token, line.text.slice(offset, token.at), line.text.slice(token.at, token.end));
    offset = token.end;
  }
  return printed + line.text.slice(offset);
}

/** Prints a file. By default the result is exactly the text that was read. */
export function printTree({ lines, gaps }: Tree, print: (line: ParsedLine) => string = printLine): string {
  return lines.map((line, index) => gaps[index] + print(line)).join("") + gaps[lines.length];
}

export function treeOf(text: string, lines: readonly ParsedLine[]): Tree {
  const endOf = (line: ParsedLine | undefined): number => (line ? line.offset + line.text.length : 0);
  const gaps = lines.map((line, index) => text.slice(endOf(lines[index - 1]), line.offset));
  return { lines, gaps: [...gaps, text.slice(endOf(lines.at(-1)))] };
}
