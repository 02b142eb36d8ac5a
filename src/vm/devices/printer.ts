import { ASCII, countCharacters } from "../../text/characters.js";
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

export function checkWidth(width: number): number {
  if (width > LIMITS.stringLength) throw tooLong("this width");
  return width;
}

/** Buffers a program's output and knows the column. Numbers and short plain text go in as bytes, which makes no garbage. */
export class Printer {
  /** The output that the host has yet to get is `unwritten` and then the first `used` of `bytes`. */
  private unwritten = "";
  private readonly bytes = new Uint8Array(FLUSH_SIZE + LONGEST_COPIED);
  private used = 0;
  /** The cursor's column is `used - margin`. */
  private margin = 0;
  /** The cursor's row, counted from 0, on a screen that never scrolls. */
  row = 0;
  /** What may still be printed in all, and how many bytes may be used before they must be gathered. */
  private allowance: number;
  private room = 0;

  constructor(
    private readonly write: (text: string) => void,
    private readonly effort: Effort,
    private readonly maxOutput: number,
  ) {
    this.allowance = maxOutput;
    this.gather();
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
    this.atColumn(0);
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
    if (this.used > this.room) this.gather();
  }

  private keepAsString(text: string): void {
    const lineStart = lastRowStart(text);
    for (let end = text.indexOf("\n"); end >= 0; end = text.indexOf("\n", end + 1)) this.row++;
    const column = (lineStart > 0 ? 0 : this.column) + countCharacters(text.slice(lineStart));
    this.gather(text);
    this.atColumn(column);
  }

  /** Moves the bytes and then `text` to `unwritten`. The effort of a full buffer ends the slice, which flushes it. */
  private gather(text = ""): void {
    const all = (this.used > 0 ? ASCII.decode(this.bytes.subarray(0, this.used)) : "") + text;
    const allowed = all.length > this.allowance ? all.slice(0, this.allowance) : all;
    this.unwritten += allowed;
    this.allowance -= allowed.length;
    this.effort.countPrinted(allowed.length);
    this.room = Math.min(FLUSH_SIZE, this.allowance) | 0;
    this.margin -= this.used;
    this.used = 0;
    if (allowed.length === all.length) return;
    const limit = withCommas(this.maxOutput);
    throw fault("output-limit", `the output is longer than the limit of ${limit} characters set by maxOutput`);
  }

  /** Only this calls the host, who may read variables. So hot code, which holds some, must spill them first. */
  flush(): void {
    this.gather();
    const { unwritten } = this;
    this.unwritten = "";
    if (unwritten !== "") this.write(unwritten);
  }
}
