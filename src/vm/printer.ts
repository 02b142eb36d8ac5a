import { LIMITS } from "../syntax/limits.js";
import { countCharacters, withCommas } from "../syntax/text.js";
import { Effort } from "./effort.js";
import { fault, tooLong } from "./faults.js";

const BUFFER_SIZE = 65_536;

export function checkWidth(width: number): number {
  if (width > LIMITS.stringLength) throw tooLong("this width");
  return width;
}

/** Buffers a program's output and knows the column, which it works out only when asked. */
export class Printer {
  /** Buffered text that `settledColumn` has taken into account. */
  private settled = "";
  private settledColumn = 0;
  private recent = "";
  /** What may still be written in all, and what may be buffered before the next flush. */
  private allowance: number;
  private room = 0;

  constructor(
    private readonly write: (text: string) => void,
    private readonly effort: Effort,
    private readonly maxOutput: number,
  ) {
    this.allowance = maxOutput;
    this.flush();
  }

  text(text: string): void {
    this.recent += text;
    this.room -= text.length;
    if (this.room < 0) this.flush();
  }

  number(value: number, width: number): void {
    this.text(width > 0 ? String(value).padStart(width) : String(value));
  }

  newline(): void {
    this.settled += `${this.recent}\n`;
    this.recent = "";
    this.settledColumn = 0;
    if (--this.room < 0) this.flush();
  }

  padTo(column: number): void {
    this.text(" ".repeat(Math.max(0, checkWidth(column) - this.settle())));
  }

  padToZone(zoneWidth: number): void {
    this.text(" ".repeat(zoneWidth - (this.settle() % zoneWidth)));
  }

  /** Notes that something else, such as an answer's echo, has put the cursor at the margin. */
  atMargin(): void {
    this.settle();
    this.settledColumn = 0;
  }

  /** Gives the column. */
  private settle(): number {
    const { recent } = this;
    const lineStart = Math.max(recent.lastIndexOf("\n"), recent.lastIndexOf("\r")) + 1;
    this.settledColumn = (lineStart > 0 ? 0 : this.settledColumn) + countCharacters(recent.slice(lineStart));
    this.settled += recent;
    this.recent = "";
    return this.settledColumn;
  }

  flush(): void {
    this.settle();
    const exceeds = this.settled.length > this.allowance;
    const text = exceeds ? this.settled.slice(0, this.allowance) : this.settled;
    this.settled = "";
    this.allowance -= text.length;
    this.room = Math.min(BUFFER_SIZE, this.allowance) | 0;
    this.effort.spent += text.length * Effort.PRINTED;
    if (text !== "") this.write(text);
    if (exceeds)
      throw fault(`the output is longer than the limit of ${withCommas(this.maxOutput)} characters set by maxOutput`);
  }
}
