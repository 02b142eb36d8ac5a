// Declares the shape of a command, and the flags that several commands share.

import { type Command, InvalidArgumentError, Option } from "commander";
import type { Dialect } from "../language/dialect.js";
import { DIALECT_CHOICES, dialectNamed } from "../language/dialects.js";
import type { StepLimit } from "../vm/machine.js";
import type { Status } from "./system/exit.js";

/** A command of the command line. Its action gives the exit status. */
export interface Subcommand<Operand, Flags> {
  /** The command's name and operands, in commander's notation. */
  readonly usage: string;
  readonly summary: string;
  readonly example: string;
  addOptions?(command: Command): void;
  action(operand: Operand, flags: Flags): Status | Promise<Status>;
}

/** The flags that `run` and `repl` share. */
export interface RunFlags {
  readonly dialect?: Dialect;
  readonly seed?: number;
  readonly maxSteps?: number;
  readonly world?: string;
}

export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const range = most < Number.MAX_SAFE_INTEGER ? ` from ${least} to ${most}` : least >= 0 ? `, ${least} or more` : "";
  return (text) => {
    const value = /^[+-]?\d+$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number${range}.`);
  };
}

/** Makes a parser that collects the values of a flag that may be given several times. */
export function repeated<Item>(parse: (text: string) => Item): (text: string, earlier?: Item[]) => Item[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

export function dialectOption(): Option {
  return new Option("--dialect <name>", `read programs as ${DIALECT_CHOICES}`).argParser((name): Dialect => {
    const dialect = dialectNamed(name);
    if (!dialect) throw new InvalidArgumentError(`Choose ${DIALECT_CHOICES}.`);
    return dialect;
  });
}

export function seedOption(description = "the same random numbers on every run"): Option {
  return new Option("--seed <n>", description).argParser(wholeNumber(Number.MIN_SAFE_INTEGER));
}

const MAX_STEPS_FLAG = "--max-steps";

export function maxStepsOption(description: string): Option {
  return new Option(`${MAX_STEPS_FLAG} <n>`, description).argParser(wholeNumber(1));
}

export function stepLimitOf(steps = Infinity): StepLimit {
  return { steps, setBy: MAX_STEPS_FLAG };
}

export const outputOption = (): Option => new Option("-o, --output <file>", "write this file, and not standard output");

export function worldOption(): Option {
  return new Option("--world <file>", "the robot's world: a .wld, .w or .json file, or a bundled name");
}

export type Format = "text" | "json";

export function formatOption(...others: string[]): Option {
  return new Option("--format <format>", "the form of the result").choices(["text", "json", ...others]).default("text");
}
