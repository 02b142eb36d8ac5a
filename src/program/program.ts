import type { Diagnostic } from "../syntax/diagnostic.js";
import type { Dialect } from "../syntax/dialects.js";
import type { DataItem, ParsedLine, Statement } from "../syntax/tree.js";
import type { Signature } from "../syntax/vocabulary.js";
import type { Listing } from "./listing.js";
import type { Names } from "./names.js";

/** A statement at its address, which is its index in the program. */
export interface Instruction {
  statement: Statement;
  readonly line: ParsedLine;
  readonly startsLine: boolean;
  /**
   * The other address at which the run may go on: for a false IF or WHILE, an ELSE met from above,
   * a skipped FOR, and a WEND. Otherwise, and for a FOR that has no NEXT, it is NOWHERE.
   */
  branch: number;
}

export const NOWHERE = -1;

/** A program ready to run or analyse. Whatever is wrong in it has become a `fault` statement. */
export interface Program<Word extends Signature = Signature> {
  readonly dialect: Dialect;
  readonly listing: Listing;
  readonly names: Names<Word>;
  /** The last is an `end` that stands for passing the last line. */
  readonly instructions: readonly Instruction[];
  /** The address of each numbered line. */
  readonly addresses: ReadonlyMap<number, number>;
  readonly data: readonly (DataItem & { readonly address: number })[];
  /** Whether there is a FOR anywhere. */
  readonly hasLoops: boolean;
  /** The address of the statement typed at a prompt, or 0. */
  readonly start: number;
  /** One for each faulty line, in file order. */
  readonly faults: readonly Diagnostic[];
  /** The faults that prevent a run. In a historic dialect, most wait until they are reached. */
  readonly errors: readonly Diagnostic[];
}

export function instructionAt({ instructions }: Program, address: number): Instruction {
  const instruction = instructions[address];
  if (!instruction) throw new RangeError(`no instruction at ${address}`);
  return instruction;
}

/** Whether the instruction is the `end` that follows the last line, and so is no statement of the user's. */
export function isPastLastLine({ statement, line }: Instruction): boolean {
  return statement.kind === "end" && statement.at === line.text.length;
}
