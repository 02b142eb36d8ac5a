// Runs a `Machine` against real input. The machine never waits: it stops and says what it needs. `drive` gets that from
// a `RunIO` and runs it again. The helpers after it are for callers that animate or debug a run.

import type { ParsedLine } from "../parser/tree.js";
import type { Diagnostic } from "../text/diagnostic.js";
import type { Machine } from "./machine.js";
import type { Stop } from "./stop.js";

export const INTERRUPT: unique symbol = Symbol("interrupt");

/** INKEY$ gives this for the Enter key, and for a line end in a pipe. */
export const ENTER = "\r";

/** A line that was typed, undefined at the end of input, or INTERRUPT for Ctrl-C. */
export type Reply = string | undefined | typeof INTERRUPT;

/** A run's input and its contact with the user. Its output goes through the runtime's `Host`. */
export interface RunIO {
  /** With `staysOnLine`, the cursor is left after the answer. */
  readAnswer(staysOnLine?: boolean): Promise<Reply>;
  /**
   * Gives the next key as INKEY$ does, or undefined at the end of input. It gives "" if no key is pressed within
   * `patience` milliseconds, or if an interrupt comes, which `wasInterrupted` then reports.
   */
  readKey(patience: number): Promise<string | undefined>;
  /** Waits that long, or until an interrupt. With `endsAtKey`, a new key ends the wait too, and is left unread. */
  sleep(milliseconds: number, endsAtKey?: boolean): Promise<void>;
  /** Undoes what the run has done to the terminal, however it has ended. */
  restore?(): void;
  /** Tells the user why INPUT refused an answer. */
  complain(diagnostic: Diagnostic, answer: string): void;
  /** Lets other events be handled, and gives whether one of them was an interrupt. */
  wasInterrupted(): Promise<boolean>;
}

export type Outcome =
  Exclude<Stop, { reason: "input" | "key" | "sleep" | "waiting" | "budget" }> | { readonly reason: "interrupted" };

/** The steps between two checks for an interrupt. They take only milliseconds, even before code is optimised. */
export const SLICE = 1_000_000;

/** The time between two checks for an interrupt while a word's promise is pending. */
const PROMISE_SLICE_MS = 50;

/** Runs a machine until it ends, fails, pauses or is interrupted. A caller that sets the pace gives `advance`. */
export async function drive(
  machine: Machine,
  io: RunIO,
  advance: () => Stop | Promise<Stop> = () => machine.run(SLICE),
): Promise<Outcome> {
  try {
    for (;;) {
      const stop = await advance();
      if (stop.reason === "input") {
        const reply = await io.readAnswer(stop.staysOnLine);
        if (reply === INTERRUPT) return { reason: "interrupted" };
        const complaint = machine.answer(reply);
        if (complaint) io.complain(complaint, reply ?? "");
      } else if (stop.reason === "key") machine.press(await io.readKey(stop.patience));
      else if (stop.reason === "sleep") {
        await io.sleep(stop.milliseconds, stop.endsAtKey);
        if (stop.endsAtKey) machine.press("");
      } else if (stop.reason === "waiting")
        await Promise.race([stop.ready, new Promise((wake) => setTimeout(wake, PROMISE_SLICE_MS))]);
      else if (stop.reason !== "budget") return stop;
      if (await io.wasInterrupted()) return { reason: "interrupted" };
    }
  } finally {
    io.restore?.();
  }
}

/**
 * Runs a statement at a time, until one changes what `read` gives, the machine stops or the time is up. It always
 * runs one. An animation uses this to reach the robot's next action. `line` is that of the last statement run.
 */
export function runUntilChange(
  machine: Machine,
  read: () => number,
  milliseconds: number,
): { stop: Stop; line: ParsedLine } {
  const before = read();
  const deadline = performance.now() + milliseconds;
  // A machine that may pause uses no hot code, which would run on past the change.
  machine.pausesBefore ??= () => false;
  for (;;) {
    const { line } = machine.instruction;
    const stop = machine.run(1);
    if (stop.reason !== "budget" || read() !== before || performance.now() >= deadline) return { stop, line };
  }
}

/** Says whether a run should pause before a line. */
export type BreakTest = (line: ParsedLine) => boolean;

/** Gives the test for a run that resumes now. It skips the current statement, or the run could never leave a breakpoint. */
export function resumingFrom(machine: Machine, breaksAt: BreakTest): BreakTest {
  const { steps } = machine;
  return (line) => machine.steps !== steps && breaksAt(line);
}
