import { type Directive, directiveOn } from "../../language/directives.js";
import { hasNumber, isCaptured, type Listing } from "../../parser/listing.js";
import type { Bounds } from "../../text/bounds.js";
import { countWhile } from "../../text/search.js";
import { bodyOf, LINE_END, loneLine, usualLineEnd } from "../../text/source.js";
import type { Reversal } from "./undo.js";

/** A numbered line as it was typed, and the comments and blank lines that a file had above it. */
interface StoredLine {
  readonly number: number;
  readonly above: readonly string[];
  readonly text: string;
}

/** A line takes about this much memory besides its text. */
const ENTRY_BYTES = 100;

const rowsOf = (lines: readonly StoredLine[]): string[] => lines.flatMap(({ above, text }) => [...above, text]);
const sizeOf = (rows: readonly string[]): number => rows.reduce((sum, row) => sum + row.length + ENTRY_BYTES, 0);
const directivesIn = (rows: readonly string[]): Directive[] => rows.flatMap((row) => directiveOn(loneLine(row)) ?? []);
const isWorthListing = (text: string): boolean => text.trim() !== "" && !isCaptured(loneLine(text));

/** The text of the program in memory. It keeps whatever a file held besides numbered lines, so SAVE loses nothing. */
export class StoredProgram {
  /** The numbers of the lines that have been set or deleted since the index of names last emptied this. */
  readonly changedNumbers = new Set<number>();
  /** The file's byte-order mark and `#!` line, if it had them. */
  private preamble = "";
  /** Directives that were typed without a number. */
  private header: readonly string[] = [];
  /** These are in the order of their numbers. */
  private readonly lines: StoredLine[] = [];
  private footer: readonly string[] = [];
  private lineEnd = "\n";
  private cachedText: string | undefined;
  private cachedDirectives: readonly Directive[] | undefined;

  /** Takes a numbered file, whose listing says which of its lines count. */
  static from(source: string, listing: Listing): StoredProgram {
    const stored = new StoredProgram();
    const { start, end, firstRow } = bodyOf(source);
    stored.lineEnd = usualLineEnd(source);
    stored.preamble = source.slice(0, start);
    if (firstRow > 1 && !stored.preamble.endsWith(stored.lineEnd)) stored.preamble += stored.lineEnd;
    const numbers = new Map(listing.lines.filter(hasNumber).map(({ row, number }) => [row, number]));
    const dropped = new Set(listing.dropped.map(({ line }) => line.row));
    const texts = source.slice(start, end).split(LINE_END);
    if (texts.at(-1) === "") texts.pop();
    const above: string[] = [];
    for (const [index, text] of texts.entries()) {
      const number = numbers.get(index + firstRow);
      if (number !== undefined) stored.lines.push({ number, above: above.splice(0), text });
      else if (!dropped.has(index + firstRow)) above.push(text);
    }
    stored.lines.sort((a, b) => a.number - b.number);
    stored.footer = above;
    return stored;
  }

  get isEmpty(): boolean {
    return this.lines.length === 0;
  }

  /** The approximate memory that the program takes, in bytes. */
  get size(): number {
    return sizeOf(this.rows());
  }

  get numbers(): number[] {
    return this.lines.map(({ number }) => number);
  }

  lineAt(number: number): string | undefined {
    return this.linesIn({ min: number, max: number })[0]?.text;
  }

  set(number: number, text: string): Reversal {
    const [old] = this.linesIn({ min: number, max: number });
    return this.splice(this.countBelow(number), old ? 1 : 0, [{ number, above: old?.above ?? [], text }]);
  }

  /** Deletes lines, and moves any unnumbered comments above them to the next. Gives undefined if there were none. */
  delete(range: Bounds): Reversal | undefined {
    const old = this.linesIn(range);
    if (old.length === 0) return undefined;
    const orphans = old.flatMap(({ above }) => above);
    const start = this.countBelow(range.min);
    const next = this.lines[start + old.length];
    if (orphans.length === 0) return this.splice(start, old.length, []);
    if (!next) return this.splice(start, old.length, [], [...orphans, ...this.footer]);
    return this.splice(start, old.length + 1, [{ ...next, above: [...orphans, ...next.above] }]);
  }

  /** Puts a directive at the top, where it overrides any other of its name. */
  setDirective({ name, line }: Directive): Reversal {
    const { header } = this;
    const setHeader = (rows: readonly string[]): void => {
      this.header = rows;
      this.cachedText = undefined;
      this.cachedDirectives = undefined;
    };
    setHeader([...header.filter((text) => directiveOn(loneLine(text))?.name !== name), line.text]);
    return { size: sizeOf(header), revert: () => setHeader(header) };
  }

  /** Gives the value of the first directive of that name. */
  directive(name: Directive["name"]): string | undefined {
    this.cachedDirectives ??= directivesIn(this.rows());
    return this.cachedDirectives.find((directive) => directive.name === name)?.value;
  }

  /** Gives the text that LIST prints. */
  list(range?: Bounds): string {
    const rows = range ? rowsOf(this.linesIn(range)) : this.rows();
    return rows.flatMap((text) => (isWorthListing(text) ? `${text}\n` : [])).join("");
  }

  /** The text that SAVE writes. */
  get text(): string {
    this.cachedText ??= this.rows().reduce((text, row) => text + row + this.lineEnd, this.preamble);
    return this.cachedText;
  }

  /** Replaces `count` lines, from the index `start`, and sets the footer. Every change to a line is made here. */
  private splice(start: number, count: number, added: readonly StoredLine[], footer = this.footer): Reversal {
    const [removed, oldFooter] = [this.lines.splice(start, count), this.footer];
    // There may be more lines than a call can take as arguments.
    for (const [index, line] of added.entries()) this.lines.splice(start + index, 0, line);
    this.footer = footer;
    this.cachedText = undefined;
    const changed = [...removed, ...added];
    for (const { number } of changed) this.changedNumbers.add(number);
    if (directivesIn(rowsOf(changed)).length > 0) this.cachedDirectives = undefined;
    return { size: sizeOf(rowsOf(removed)), revert: () => this.splice(start, added.length, removed, oldFooter) };
  }

  private countBelow(limit: number): number {
    return countWhile(this.lines, ({ number }) => number < limit);
  }

  private linesIn({ min, max }: Bounds): StoredLine[] {
    return this.lines.slice(this.countBelow(min), this.countBelow(max + 1));
  }

  private rows(): string[] {
    return [...this.header, ...rowsOf(this.lines), ...this.footer];
  }
}
