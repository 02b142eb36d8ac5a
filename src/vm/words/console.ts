// QBasic's words for the screen, the keys and the time of day. Some replace those of system.ts.

import { NO_GRAPHICS } from "../../language/foreign.js";
import { NUMBER_TYPES } from "../../language/numbers.js";
import type { Help } from "../../language/vocabulary.js";
import { SCREEN_COLUMNS } from "../devices/printer.js";
import { fault } from "../faults.js";
import { type Runtime, Wait, type Word } from "../runtime.js";
import { type Text, textOf } from "../state/strings.js";
import { CLS, RANDOMIZE, SECOND } from "./system.js";

const SCREEN_ROWS = 25;
const DAY = 86_400 * SECOND;
const KEY_TO_LEAVE = new Wait({ kind: "key", count: 1, leavesKey: true });

/** A whole seed gives the same sequence as in every dialect. Any other is mixed from all its bits. */
function seedOf(n: number): number {
  if (Number.isSafeInteger(n)) return n;
  const bits = new DataView(Float64Array.of(n).buffer).getBigUint64(0, true);
  return Number(bits % BigInt(Number.MAX_SAFE_INTEGER));
}

export const CONSOLE_STATEMENTS: readonly Word[] = [
  // The value says which part of the screen to clear, and here the text is all of it.
  { ...CLS, parameters: ["number"], optional: 1 },
  {
    ...RANDOMIZE,
    help: { ...(RANDOMIZE.help as Help), example: "RANDOMIZE 7: PRINT RND" },
    parameters: ["real"],
    run: ({ random, seeds }: Runtime, seed: number = seeds.next()): void => random.reseed(seedOf(seed)),
  },
  {
    name: "SLEEP",
    parameters: ["real"],
    optional: 1,
    mayWait: true,
    help: {
      syntax: "SLEEP [seconds]",
      summary: "Waits for a key, which INKEY$ can then read, but no longer than any seconds above 0.",
      example: 'PRINT "Wait for it": SLEEP 1: PRINT "Boo!"',
    },
    run({ clock, host }: Runtime, seconds: number = 0): Wait | undefined {
      if (seconds !== 0) return clock.pass(Math.min(seconds, NUMBER_TYPES.long.max) * SECOND, true);
      return host.hasKeys ? KEY_TO_LEAVE : undefined;
    },
  },
  {
    name: "SCREEN",
    parameters: ["number", "number", "number", "number"],
    optional: 3,
    allowsGaps: true,
    unlessZero: `any SCREEN but 0 is for graphics; ${NO_GRAPHICS}`,
    help: {
      syntax: "SCREEN 0",
      summary: "Does nothing, since the screen always shows text.",
      example: "SCREEN 0: PRINT 6*7",
    },
    run: (): void => undefined,
  },
  {
    name: "WIDTH",
    parameters: ["number", "number"],
    optional: 1,
    allowsGaps: true,
    help: {
      syntax: "WIDTH [columns][,rows]",
      summary: "Does nothing, since the screen keeps its own size.",
      example: "WIDTH 80: PRINT 6*7",
    },
    run: (): void => undefined,
  },
];

export const CONSOLE_FUNCTIONS: readonly Word[] = [
  {
    name: "DATE$",
    result: "string",
    help: { syntax: "DATE$", summary: "Gives today's date as mm-dd-yyyy.", example: "PRINT DATE$" },
    run: ({ clock, effort }: Runtime): Text =>
      textOf(
        clock
          .calendar()
          .toISOString()
          .replace(/(.+)-(..-..)T.*/, "$2-$1"),
        effort,
      ),
  },
  {
    name: "TIME$",
    result: "string",
    help: { syntax: "TIME$", summary: "Gives the time of day as hh:mm:ss.", example: "PRINT TIME$" },
    run: ({ clock, effort }: Runtime): Text => textOf(clock.calendar().toISOString().slice(-13, -5), effort),
  },
  {
    name: "TIMER",
    result: "single",
    help: { syntax: "TIMER", summary: "Gives the seconds since midnight, to a hundredth.", example: "PRINT TIMER" },
    run: ({ clock }: Runtime): number => Math.fround(Math.floor((clock.calendar().getTime() % DAY) / 10) / 100),
  },
  {
    name: "POS",
    parameters: ["real"],
    help: { syntax: "POS(0)", summary: "Gives the cursor's column, counted from 1.", example: 'PRINT "abc";POS(0)' },
    run: ({ printer }: Runtime): number => (printer.column % SCREEN_COLUMNS) + 1,
  },
  {
    name: "CSRLIN",
    help: { syntax: "CSRLIN", summary: "Gives the cursor's row, from 1 to 25.", example: "PRINT: PRINT CSRLIN" },
    run: ({ printer }: Runtime): number => Math.min(printer.row + 1, SCREEN_ROWS),
  },
  {
    name: "SPC",
    parameters: ["number"],
    result: "string",
    isSpacing: true,
    help: { syntax: "PRINT SPC(n)", summary: "Prints n spaces.", example: 'PRINT "a";SPC(3);"b"' },
    run: ({ effort }: Runtime, count: number): Text => textOf(" ".repeat(Math.max(0, count) % SCREEN_COLUMNS), effort),
  },
  {
    name: "INPUT$",
    parameters: ["number"],
    result: "string",
    mayWait: true,
    help: {
      syntax: "INPUT$(n)",
      summary: "Waits for n keys, and gives them unseen.",
      example: 'PRINT "Press a key": PRINT INPUT$(1)',
    },
    run({ host }: Runtime, count: number): Wait {
      if (count < 1) throw fault("bad-value", `INPUT$ needs a count of 1 or more, but got ${count}`);
      if (!host.hasKeys) throw fault("end-of-input", "end of input: INPUT$ needs a key, but this run has no keys");
      return new Wait({ kind: "key", count });
    },
  },
];
