import { hasNumber, isCaptured, type Listing } from "../program/listing.js";
import { type Bounds, isWithin } from "../syntax/bounds.js";
import { type Directive, directiveOn, findDirective } from "../syntax/directives.js";
import { bodyOf, LINE_END, loneLine, splitLines, usualLineEnd } from "../syntax/source.js";

/** A numbered line as it was typed, and the comments and blank lines that a file had above it. */
interface Entry {
  readonly above: readonly string[];
  readonly text: string;
}

const isWorthListing = (text: string): boolean => text.trim() !== "" && !isCaptured(loneLine(text));

/** The text of the program in memory. It keeps whatever a file held besides numbered lines, so SAVE loses nothing. */
export class StoredProgram {
  private readonly entries = new Map<number, Entry>();
  /** A byte-order mark and a `#!` line. */
  private preamble = "";
  /** Directives that were typed without a number. */
  private header: string[] = [];
  private footer: readonly string[] = [];
  private lineEnd = "\n";
  private cachedText: string | undefined;
  private readonly directives = new Map<Directive["name"], Directive | undefined>();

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
    let above: string[] = [];
    for (const [index, text] of texts.entries()) {
      const row = index + firstRow;
      const number = numbers.get(row);
      if (number !== undefined) {
        stored.entries.set(number, { above, text });
        above = [];
      } else if (!dropped.has(row)) above.push(text);
    }
    stored.footer = above;
    return stored;
  }

  get isEmpty(): boolean {
    return this.entries.size === 0;
  }

  lineAt(number: number): string | undefined {
    return this.entries.get(number)?.text;
  }

  numbersIn(range: Bounds = { min: 0, max: Infinity }): number[] {
    if (range.min === range.max) return this.entries.has(range.min) ? [range.min] : [];
    return [...this.entries.keys()].filter((number) => isWithin(number, range)).sort((a, b) => a - b);
  }

  set(number: number, text: string): void {
    const old = this.entries.get(number);
    this.entries.set(number, { above: old?.above ?? [], text });
    this.changed(text, old?.text);
  }

  /** Unnumbered comments above a deleted line pass to the line below. */
  delete(range: Bounds): void {
    const orphans = this.numbersIn(range).flatMap((number) => {
      const { above, text } = this.entries.get(number) as Entry;
      this.entries.delete(number);
      this.changed(text);
      return above;
    });
    if (orphans.length === 0) return;
    const [next] = this.numbersIn({ min: range.max, max: Infinity });
    const heir = this.entries.get(next ?? -1);
    if (next !== undefined && heir) this.entries.set(next, { ...heir, above: [...orphans, ...heir.above] });
    else this.footer = [...orphans, ...this.footer];
  }

  /** Puts a directive at the top, where it overrides any other of its name. */
  setDirective({ name, line }: Directive): void {
    this.header = [...this.header.filter((text) => directiveOn(loneLine(text))?.name !== name), line.text];
    this.changed(line.text);
  }

  directive(name: Directive["name"]): Directive | undefined {
    if (!this.directives.has(name)) this.directives.set(name, findDirective(splitLines(this.text, ""), name));
    return this.directives.get(name);
  }

  private changed(...texts: (string | undefined)[]): void {
    this.cachedText = undefined;
    if (texts.some((text) => text !== undefined && directiveOn(loneLine(text)))) this.directives.clear();
  }

  private rows(range?: Bounds): string[] {
    const rows = this.numbersIn(range).flatMap((number) => {
      const { above, text } = this.entries.get(number) as Entry;
      return [...above, text];
    });
    return range ? rows : [...this.header, ...rows, ...this.footer];
  }

  /** What LIST prints. */
  list(range?: Bounds): string {
    return this.rows(range)
      .filter(isWorthListing)
      .map((text) => `${text}\n`)
      .join("");
  }

  /** What SAVE writes. */
  get text(): string {
    this.cachedText ??= this.rows().reduce((text, row) => text + row + this.lineEnd, this.preamble);
    return this.cachedText;
  }
}
