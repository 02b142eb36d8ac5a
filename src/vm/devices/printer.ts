import { countCharacters } from "../../text/characters.js";
import { LIMITS } from "../../text/limits.js";
import { lastRowStart } from "../../text/search.js";
import { withCommas } from "../../text/wording.js";
import type { Effort } from "../effort.js";
import { fault, tooLong } from "../faults.js";

/** The width of the text screen in QBasic. */
export const SCREEN_COLUMNS = 80;

const FLUSH_SIZE = 65_536;
/** Longer text is kept as a string, since that is quicker than copying it. */
const LONGEST_COPIED = 80;
const [LINE_FEED, MINUS, ZERO, FIRST_PLAIN, LAST_PLAIN] = [0x0a, 0x2d, 0x30, 0x20, 0x7e];

const ASCII = new TextDecoder();

export function checkWidth(width: number): number {
  if (width > LIMITS.stringLength) throw tooLong("this width");
  return width;
}

/** Buffers a program's output and knows the column. Numbers and short plain text go in as bytes, which makes no garbage. */
export class Printer {
  /** The output so far is `older` and then the first `used` of `bytes`. */
  private older = "";
  private readonly bytes = new Uint8Array(FLUSH_SIZE + LONGEST_COPIED);
  private used = 0;
  /** The cursor's column is `used - margin`. */
  private margin = 0;
  /** The cursor's row, counted from 0, on a screen that never scrolls. */
  row = 0;
  /** What may still be written in all, and how many bytes may be used before the next flush. */
  private allowance: number;
  private room = 0;
  /** Whether a full buffer is kept until `flush`, for a host that may read variables, which hot code holds until then. */
  writesOnlyAtFlush = false;
  private unwritten = "";

  constructor(
    private readonly write: (text: string) => void,
    private readonly effort: Effort,
    private readonly maxOutput: number,
  ) {
    this.allowance = maxOutput;
    this.flush();
  }

  text(text: string): void {
    const { bytes, used } = this;
    const { length } = text;
    let index = 0;
    for (; index < length && length <= LONGEST_COPIED; index++) {
      const code = text.charCodeAt(index);
      if (code < FIRST_PLAIN || code > LAST_PLAIN) break;
      bytes[used + index] = code;
    }
    if (index === length) this.advance(length);
    else this.keepAsString(text);
  }

  number(value: number, width: number): void {
    if (width > 0) this.pad(width - String(value).length);
    const { bytes, used } = this;
    let rest = Math.abs(value) >>> 0;
    let length = value < 0 ? 2 : 1;
    for (let power = 10; power <= rest; power *= 10) length++;
    bytes[used] = MINUS;
    let index = used + length;
    do {
      const tens = (rest / 10) >>> 0;
      bytes[--index] = ZERO + rest - tens * 10;
      rest = tens;
    } while (rest > 0);
    this.advance(length);
  }

  newline(): void {
    this.bytes[this.used] = LINE_FEED;
    this.margin = this.used + 1;
    this.row++;
    this.advance(1);
  }

  padTo(column: number): void {
    this.pad(checkWidth(column) - this.column);
  }

  /** Moves to a column counted from 1, on a new line if it has been passed. Columns past the screen's count round. */
  moveToColumn(column: number): void {
    const before = Math.max(0, column - 1) % SCREEN_COLUMNS;
    if (this.column > before) this.newline();
    this.padTo(before);
  }

  padToZone(width: number, count: number): void {
    if (this.column >= width * (count - 1)) this.newline();
    else this.pad(width - (this.column % width));
  }

  /** Notes that something else, such as an answer's echo, has put the cursor at the margin. */
  atMargin(): void {
    this.margin = this.used;
  }

  /** Notes that something else has put the cursor at a column, counted from 0. */
  atColumn(column: number): void {
    this.margin = this.used - column;
  }

  /** Counted from 0. */
  get column(): number {
    return this.used - this.margin;
  }

  private pad(spaces: number): void {
    if (spaces > 0) this.text(" ".repeat(spaces));
  }

  private advance(length: number): void {
    this.used += length;
    if (this.used > this.room) this.flush(this.writesOnlyAtFlush);
  }

  private keepAsString(text: string): void {
    const lineStart = lastRowStart(text);
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) this.row++;
    const column = (lineStart > 0 ? 0 : this.column) + countCharacters(text.slice(lineStart));
    this.older += (this.used > 0 ? ASCII.decode(this.bytes.subarray(0, this.used)) : "") + text;
    this.room -= this.used + text.length;
    this.used = 0;
    this.margin = 0 - column;
    if (this.room < 0 && text !== "") this.flush(this.writesOnlyAtFlush);
  }

  flush(keepsText = false): void {
    this.keepAsString("");
    const exceeds = this.older.length > this.allowance;
    const text = exceeds ? this.older.slice(0, this.allowance) : this.older;
    this.older = "";
    this.allowance -= text.length;
    this.room = Math.min(FLUSH_SIZE, this.allowance) | 0;
    this.effort.countPrinted(text.length);
    const due = this.unwritten + text;
    this.unwritten = keepsText ? due : "";
    if (due !== "" && !keepsText) this.write(due);
    if (exceeds) {
      throw fault(
        "output-limit",
        `the output is longer than the limit of ${withCommas(this.maxOutput)} characters set by maxOutput`,
      );
    }
  }
}
