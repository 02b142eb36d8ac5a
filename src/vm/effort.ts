/** A terminal is far slower than a string, so a printed character also stands for this much waiting. */
const TERMINAL_DELAY = 255;

/**
 * Counts the work that steps do not measure, in characters handled. One statement can copy a
 * megabyte, so a machine also hands control back once this much has been spent.
 */
export class Effort {
  static readonly SLICE = 2 ** 24;
  /** What joining two strings costs, in the bytes of the rope node that it leaves behind. */
  static readonly JOIN = 32;

  /** A generous amount of work for a run of this many statements. */
  static allowance(steps: number): number {
    return 16 * Effort.SLICE + 256 * steps;
  }

  spent = 0;
  private waited = 0;

  countPrinted(characters: number): void {
    this.spent += characters * (1 + TERMINAL_DELAY);
    this.waited += characters * TERMINAL_DELAY;
  }

  /** Starts a new slice, and gives the work of the last. */
  takeWork(): number {
    const work = this.spent - this.waited;
    this.spent = 0;
    this.waited = 0;
    return work;
  }
}
