import { matchAt } from "./search.js";

export interface SourceLine {
  readonly file: string;
  /** The position in the file, counted from 1. */
  readonly row: number;
  /** Without its line end. */
  readonly text: string;
  /** Where the line starts in the file's text. */
  readonly offset: number;
}

/** "game.bas:12", for a message that points to another line. */
export const whereIs = ({ file, row }: SourceLine): string => `${file}:${row}`;

/** A stretch of a line's text, from the offset `at` up to `end`. */
export interface Span {
  readonly at: number;
  readonly end: number;
}

export interface Edit extends Span {
  readonly replacement: string;
}

/** Makes the edit that replaces a span, or gives undefined if there is no replacement. */
export function replacing({ at, end }: Span, replacement: string | undefined): Edit | undefined {
  return replacement === undefined ? undefined : { at, end, replacement };
}

/** Treats a text as the first line of a file, where there is no real line to point to. */
export const loneLine = (text: string, file = ""): SourceLine => ({ file, row: 1, text, offset: 0 });

/** The pattern is sticky for `matchAt`. `split` ignores that, so it can use the pattern too. */
export const LINE_END = /\r\n?|\n/y;
const REST_OF_LINE = /[^\r\n]*/y;
const PREAMBLE = /\uFEFF?(?:#(?:!|lang)[^\r\n]*(?:\r\n?|\n)?)?/y;

/** What counts as a space outside strings, as a pattern's character class. */
export const SPACE = "[ \\t\\f\\u00A0\\u2007\\u202F\\u3000]";
const SPACES = new RegExp(`${SPACE}*`, "y");

/** The apostrophe that starts a comment, and what word processors make of it. */
export const APOSTROPHES = "'‘’";

export function skipSpaces(text: string, offset: number): number {
  // Most calls come at a printable ASCII character, which needs no pattern.
  const code = text.charCodeAt(offset);
  if (code > 0x20 && code < 0x7f) return offset;
  SPACES.lastIndex = offset;
  return SPACES.test(text) ? SPACES.lastIndex : offset;
}

/** Finds what holds the lines: all but a byte-order mark, a `#!` or `#lang` line, and final NUL and Ctrl-Z padding. */
export function bodyOf(text: string): Readonly<{ start: number; end: number; firstRow: number }> {
  let end = text.length;
  for (let index = end - 1; index >= 0 && "\0\x1a\r\n".includes(text.charAt(index)); index--) {
    if (!"\r\n".includes(text.charAt(index))) end = index;
  }
  const preamble = matchAt(PREAMBLE, text, 0) ?? "";
  return { start: Math.min(end, preamble.length), end, firstRow: preamble.includes("#") ? 2 : 1 };
}

/** The line end that a new line of this text should have. */
export function usualLineEnd(text: string): string {
  return matchAt(LINE_END, text, matchAt(REST_OF_LINE, text, 0)?.length ?? 0) ?? "\n";
}

/** The lines of the text's body that are not blank, up to `most` of them. */
export function splitLines(text: string, file: string, most = Infinity): SourceLine[] {
  const { start, end, firstRow } = bodyOf(text);
  const body = text.slice(0, end);
  const lines: SourceLine[] = [];
  for (let offset = start, row = firstRow; offset < end && lines.length < most; row++) {
    const line = matchAt(REST_OF_LINE, body, offset) ?? "";
    if (skipSpaces(line, 0) < line.length) lines.push({ file, row, text: line, offset });
    offset += line.length + (body.startsWith("\r\n", offset + line.length) ? 2 : 1);
  }
  return lines;
}

/** Whether the text is plainly not text. A stray control character is left to the parser, which names its place. */
export function looksBinary(text: string): boolean {
  const sample = text.slice(0, Math.min(bodyOf(text).end, 65_536));
  // biome-ignore lint/suspicious/noControlCharactersInRegex: control characters are what is counted
  const controls = sample.match(/[\x00-\x06\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  return sample.includes("\0")
    ? controls > 1 && controls * 100 > sample.length
    : controls > 3 && controls * 20 > sample.length;
}

/** What diagnostics call a program that was given no name. */
export const DEFAULT_NAME = "program.bas";

/** A path without its folders, whichever system wrote it. */
export const baseName = (path: string): string => path.replace(/^.*[/\\]/, "");
