import type { Construct } from "../../language/keywords.js";
import type { Bounds } from "../../text/bounds.js";
import { CommandFault, type ReplIO } from "../io.js";
import type { Workspace } from "../program/workspace.js";
import type { Runner } from "../runner.js";

/** The next number that AUTO offers, and the distance to the one after. */
export interface AutoNumbering {
  readonly next: number;
  readonly step: number;
}

/** The parts of a session that a command may use and change. */
export interface CommandContext {
  readonly io: ReplIO;
  readonly workspace: Workspace;
  readonly runner: Runner;
  /** The text that the next prompt offers for editing. */
  draft: string | undefined;
  numbering: AutoNumbering | undefined;
  isOver: boolean;
}

export interface Command extends Omit<Construct, "syntax"> {
  /** The operand's syntax, as HELP shows it. A command without this takes none, and Tab completes a `"file"`. */
  readonly operand?: string;
  /** `operand` is the rest of the line, trimmed. */
  run(context: CommandContext, operand: string): void | Promise<void>;
}

/** Thrown when an operand does not fit the command's syntax. */
export class BadOperand extends Error {}

/** Runs a command. An operand that does not fit becomes a CommandFault that shows the syntax. */
export async function runCommand(command: Command, context: CommandContext, operand: string): Promise<void> {
  try {
    if (operand !== "" && !command.operand) throw new BadOperand();
    await command.run(context, operand);
  } catch (thrown) {
    throw thrown instanceof BadOperand ? new CommandFault(`this command is written ${syntaxOf(command)}`) : thrown;
  }
}

export const syntaxOf = ({ words, operand }: Command): string =>
  words.map((word) => (operand ? `${word} ${operand}` : word)).join("  or  ");

export function required<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new BadOperand();
  return value;
}

/** Parses up to `most` numbers between commas, any of which may be left out. */
export function numbers(operand: string, most: number): (number | undefined)[] {
  const fields = operand.split(",").map((field) => field.trim());
  if (fields.length > most || !fields.every((field) => /^\d{0,15}$/.test(field))) throw new BadOperand();
  return fields.map((field) => (field === "" ? undefined : Number(field)));
}

export const lineNumber = (operand: string): number | undefined => numbers(operand, 1)[0];

/** Parses `10`, `10-50`, `10-` or `-50`, where a comma may replace the dash. Gives undefined if there is no number. */
export function lineRange(operand: string): Bounds | undefined {
  const ends = numbers(operand.replace("-", ","), 2);
  if (ends.every((end) => end === undefined)) return undefined;
  const range = { min: ends[0] ?? 0, max: ends.at(-1) ?? Infinity };
  if (range.min > range.max) throw new BadOperand();
  return range;
}

/** Parses a file's name, with or without its quotes. */
export function fileName(operand: string): string | undefined {
  if (operand === "") return undefined;
  return required(/^["“]([^"”]+)["”]?$/.exec(operand)?.[1] ?? /^[^"“]+$/.exec(operand)?.[0]);
}
