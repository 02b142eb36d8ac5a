import { type Diagnostic, diagnose, type Severity } from "../../text/diagnostic.js";
import { matchAt } from "../../text/search.js";
import { bodyOf, loneLine, splitLines } from "../../text/source.js";
import { quoted } from "../../text/wording.js";
import { WorldError } from "../world.js";

/** A value, and where it starts in the text. */
export interface Located<Value> {
  readonly value: Value;
  readonly at: number;
}

const SPACE_OR_COMMENT = /\s+|#[^\r\n]*/y;
const ANY_TOKEN = /[\w.]+|./suy;

/** Reads the few Python literals that a `.wld` file is made of. Nothing is ever evaluated. */
export class WldScanner {
  private readonly text: string;
  private offset: number;

  constructor(
    source: string,
    private readonly file: string,
  ) {
    const { start, end } = bodyOf(source);
    this.text = source.slice(0, end);
    this.offset = start;
  }

  /** Where the next token starts. */
  get at(): number {
    for (let gap: string | undefined = ""; gap !== undefined; gap = matchAt(SPACE_OR_COMMENT, this.text, this.offset)) {
      this.offset += gap.length;
    }
    return this.offset;
  }

  get isAtEnd(): boolean {
    return this.at === this.text.length;
  }

  isAt(pattern: RegExp): boolean {
    return matchAt(pattern, this.text, this.at) !== undefined;
  }

  diagnose(severity: Severity, at: number, message: string): Diagnostic {
    const line = splitLines(this.text, this.file).findLast(({ offset }) => offset <= at) ?? loneLine("", this.file);
    return diagnose(severity, "world", line, Math.min(at - line.offset, line.text.length), message);
  }

  fail(at: number, message: string): never {
    throw new WorldError(this.diagnose("error", at, message));
  }

  expected(what: string): never {
    const found = matchAt(ANY_TOKEN, this.text, this.at);
    const instead = found === undefined ? "the file ends" : `found ${quoted(found)}`;
    return this.fail(this.at, `expected ${what}, but ${instead}`);
  }

  accept(symbol: string): boolean {
    if (!this.text.startsWith(symbol, this.at)) return false;
    this.offset += symbol.length;
    return true;
  }

  match(pattern: RegExp, what: string): Located<string> {
    const { at } = this;
    const value = matchAt(pattern, this.text, at) ?? this.expected(what);
    this.offset += value.length;
    return { value, at };
  }

  /** Python 2 wrote some integers with a final L. */
  integer(what: string): number {
    return Number.parseInt(this.match(/[+-]?\d+L?(?![\w.])/y, what).value, 10);
  }

  /** Reads the opening bracket of a tuple or a list, and gives the bracket that will close it. */
  open(what: string): string {
    return this.accept("(") ? ")" : this.accept("[") ? "]" : this.expected(what);
  }

  /** Reads items up to a closing bracket, with commas between them and perhaps after the last. */
  items<Item>(closing: string, readItem: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.accept(closing)) {
      items.push(readItem());
      if (!this.accept(",") && !this.text.startsWith(closing, this.at)) this.expected(`"," or "${closing}"`);
    }
    return items;
  }

  /** Reads a tuple. `read` calls `hasMore` before each further member, and says whether the tuple may end there. */
  tuple<Value>(shape: string, read: (hasMore: (mayEnd: boolean) => boolean) => Value): Located<Value> {
    const { at } = this;
    const closing = this.open(shape);
    const value = read((mayEnd) => {
      if (mayEnd) return this.accept(",") && !this.text.startsWith(closing, this.at);
      return this.accept(",") || this.expected(`"," and the rest of ${shape}`);
    });
    this.accept(",");
    if (!this.accept(closing)) this.expected(`"${closing}" to end ${shape}`);
    return { value, at };
  }
}
