/**
 * Counts the work that steps do not measure, in characters handled. One statement can copy a
 * megabyte, so a machine also hands control back once this much has been spent.
 */
export class Effort {
  static readonly SLICE = 2 ** 24;
  /** What a printed character costs: a terminal is far slower than a string. */
  static readonly PRINTED = 256;
  /** What joining two strings costs, in the bytes of the rope node that it leaves behind. */
  static readonly JOIN = 32;

  /** A generous amount for a run of this many statements that prints this many characters. */
  static allowance(steps: number, printed: number): number {
    return 16 * Effort.SLICE + 256 * steps + Effort.PRINTED * printed;
  }

  spent = 0;
}
