import type { SoftWord } from "../language/keywords.js";
import { NO_FACTS } from "../language/vocabulary.js";
import { tokenize } from "../lexer/lexer.js";
import type { Keyword } from "../lexer/tokens.js";
import type { Program } from "../lowering/instructions.js";
import { type KeptToken, tokensOf } from "../parser/print.js";
import type { ParsedLine } from "../parser/tree.js";
import { faultOn } from "../parser/walk.js";
import { countWhile } from "../text/search.js";
import type { SourceLine, Span } from "../text/source.js";
import type { Range } from "./answers.js";

/** A token, with what it says. */
export interface Word extends KeptToken {
  /** The word in capitals and in full, as PRINT for `p.` and GOTO for `go to`. Strings, comments and data have none. */
  readonly value: string;
}

export const rangeOf = ({ offset }: SourceLine, { at, end }: Span): Range => ({ from: offset + at, to: offset + end });

export const endOf = ({ offset, text }: SourceLine): number => offset + text.length;

export const textOf = ({ text }: SourceLine, { at, end }: Span): string => text.slice(at, end);

/** Gives the column at which the unparsed part of the line starts, or Infinity if it all parsed. */
export const unparsedFrom = (line: ParsedLine): number =>
  faultOn(line) ? (line.statements.at(-2)?.end ?? line.numberEnd) : Infinity;

/** A program's lines as they stand in its text, which need not be the order in which they run. */
export class Lines {
  /** Every line that is not blank, including those that a later line replaces. */
  readonly all: readonly ParsedLine[];
  /** The lines whose places later lines with their numbers take, so that they are no part of the program. */
  readonly replaced: ReadonlySet<ParsedLine>;

  constructor(
    readonly text: string,
    readonly program: Program,
  ) {
    const { lines, dropped } = program.listing;
    this.replaced = new Set(dropped.map(({ line }) => line));
    this.all = [...lines, ...this.replaced].sort((a, b) => a.offset - b.offset);
  }

  /** Gives the index of the last line that starts at or before the offset, or -1. */
  indexAt(offset: number): number {
    return countWhile(this.all, (line) => line.offset <= offset) - 1;
  }

  /** Finds the line that holds the offset, if only at its very end. */
  at(offset: number): ParsedLine | undefined {
    const line = this.all[this.indexAt(offset)];
    return line && offset <= endOf(line) ? line : undefined;
  }

  touching({ from, to }: Range): ParsedLine[] {
    const first = countWhile(this.all, (line) => endOf(line) < from);
    return this.all.slice(first, this.indexAt(to) + 1);
  }

  wordsOn(line: ParsedLine): Word[] {
    const tokens = tokensOf(line);
    const inFull = tokens.length > 0 && this.program.dialect.syntax.wordLists ? this.listedWordsOn(line) : undefined;
    return tokens.map(({ kind, at, end }) => {
      const isText = kind === "string" || kind === "comment" || kind === "data";
      const value = isText ? "" : (inFull?.get(at) ?? line.text.slice(at, end).toUpperCase().replace(/\s/g, ""));
      return { kind, at, end, value };
    });
  }

  /** Spells out a line's abbreviations. The tree does not keep their words, so the lexer is asked again. */
  private listedWordsOn({ text, numberEnd }: ParsedLine): Map<number, string> {
    const { dialect, vocabulary } = this.program;
    const reading = { dialect, vocabulary, mode: "words", facts: NO_FACTS, numbered: numberEnd > 0 } as const;
    const tokens = tokenize(text, numberEnd, reading, "statement");
    return new Map(tokens.filter(({ image }) => image.endsWith(".")).map((token) => [token.startOffset, token.value]));
  }
}

// An unfinished statement has no tree, so the rest of this file judges a word by its neighbours.

export type AnyKeyword = keyof typeof Keyword | SoftWord;

/** The keywords that make one phrase with the keyword before them. */
export const SECOND_WORDS: ReadonlyMap<string, readonly string[]> = new Map<AnyKeyword, AnyKeyword[]>([
  ["END", ["IF", "SELECT", "SUB", "FUNCTION"]],
  ["EXIT", ["FOR", "DO", "WHILE", "SUB", "FUNCTION"]],
  ["DO", ["WHILE", "UNTIL"]],
  ["LOOP", ["WHILE", "UNTIL"]],
  ["SELECT", ["CASE"]],
  ["CASE", ["ELSE", "IS"]],
  ["LINE", ["INPUT"]],
  ["DECLARE", ["SUB", "FUNCTION"]],
  ["AS", ["INTEGER", "LONG", "SINGLE", "DOUBLE", "STRING"]],
]);

export const isAmong = (word: Word | undefined, ...keywords: AnyKeyword[]): boolean =>
  (keywords as string[]).includes(word?.value ?? "");

export function startsStatement(words: readonly Word[], index: number): boolean {
  const previous = words[index - 1];
  return !previous || ["line number", "separator"].includes(previous.kind) || isAmong(previous, "THEN", "ELSE");
}

/** Finds the keyword that lets a line number or a label stand at this index, if one does. */
export function jumpBefore(words: readonly Word[], index: number): Word | undefined {
  if (isAmong(words[index - 1], "THEN", "ELSE", "RESTORE")) return words[index - 1];
  let first = index;
  while (words[first - 1]?.value === ",") first -= 2;
  return isAmong(words[first - 1], "GOTO", "GOSUB") ? words[first - 1] : undefined;
}
