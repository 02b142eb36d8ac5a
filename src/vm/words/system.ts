// The words for the screen, keys, time and the run itself: first those of `standard`, and then what `qbasic` changes.

import { NO_GRAPHICS } from "../../language/foreign.js";
import { NUMBER_TYPES } from "../../language/numbers.js";
import { SCREEN_COLUMNS } from "../devices/printer.js";
import { Effort } from "../effort.js";
import { fault } from "../faults.js";
import { narrowed } from "../operations.js";
import { builtIn, type Runtime, type Screen, Wait, type Word } from "../runtime.js";
import { type Text, textOf } from "../state/strings.js";

const COLOURS = 16;
const SCREEN_ROWS = 25;
const SECOND = 1000;
const DAY = 86_400 * SECOND;

const NEXT_KEY = new Wait({ kind: "key", count: 0 });
const ANY_KEY = new Wait({ kind: "key", count: 1 });
const KEY_TO_LEAVE = new Wait({ kind: "key", count: 1, leavesKey: true });

/** Flushes the output and returns the host's screen, if it has one. */
function screenOf({ host, printer, effort }: Runtime): Screen | undefined {
  const screen = host.screen?.();
  if (!screen) return undefined;
  printer.flush();
  effort.wait(Effort.REDRAW);
  return screen;
}

/** QBasic adds 16 to a colour to make it blink, which is ignored. */
function colourOf(value: number | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (value >= 0 && value < 2 * COLOURS) return value % COLOURS;
  throw fault("bad-value", `COLOR needs a colour from 0 to ${COLOURS - 1}, but got ${value}`);
}

/** A whole seed is used as it is, and any other is mixed from all its bits. */
function seedOf(n: number): number {
  if (Number.isSafeInteger(n)) return n;
  const bits = new DataView(Float64Array.of(n).buffer).getBigUint64(0, true);
  return Number(bits % BigInt(Number.MAX_SAFE_INTEGER));
}

const randomize = (seed: "number" | "real", roll: string): Word =>
  builtIn("RANDOMIZE [n]", {
    summary: "Starts a new sequence of random numbers, which with n is the same every time.",
    example: `RANDOMIZE 7: PRINT ${roll}`,
    parameters: [seed],
    optional: 1,
    run: ({ random, seeds }: Runtime, n: number = seeds.next()): void => random.reseed(seedOf(n)),
  });

const CLS = builtIn("CLS", {
  summary: "Clears the screen, if there is one.",
  example: 'PRINT "Gone": CLS: PRINT "Clean"',
  usesScreen: true,
  run({ host, printer, effort }: Runtime): void {
    printer.flush();
    printer.row = 0;
    if (!host.clearScreen?.()) return;
    printer.atMargin();
    effort.wait(Effort.REDRAW);
  },
});

const SLEEP_EXAMPLE = 'PRINT "Wait for it": SLEEP 1: PRINT "Boo!"';

export const SYSTEM_STATEMENTS: readonly Word[] = [
  randomize("number", "RND(100)"),
  builtIn("SYSTEM", {
    summary: "Ends the run, as END does.",
    example: "PRINT 1: SYSTEM: PRINT 2",
    needsSpaces: true,
    endsRun: true,
    run: (): void => undefined,
  }),
  CLS,
  builtIn("LOCATE [row][,column][,cursor]", {
    summary: "Moves the cursor to a row and column counted from 1, and hides it if the third value is 0.",
    example: 'LOCATE 5,10: PRINT "Here"',
    usesScreen: true,
    // QBasic's last two arguments set the cursor's shape, and are ignored.
    parameters: ["number", "number", "number", "number", "number"],
    optional: 4,
    allowsGaps: true,
    needsSpaces: true,
    run(runtime: Runtime, row?: number, column?: number, cursor?: number): void {
      const least = Math.min(row ?? 1, column ?? 1);
      if (least < 1) throw fault("bad-value", `LOCATE counts rows and columns from 1, but got ${least}`);
      if (row !== undefined) runtime.printer.row = row - 1;
      const screen = screenOf(runtime);
      if (!screen) return;
      screen.moveCursor(row, column);
      if (column !== undefined) runtime.printer.atColumn(column - 1);
      if (cursor !== undefined) screen.showCursor(cursor !== 0);
    },
  }),
  builtIn("COLOR [text][,background]", {
    summary: "Sets colours: 0 black, 1 blue, 2 green, 3 cyan, 4 red, 5 magenta, 6 brown or 7 white, plus 8 for bright.",
    example: 'COLOR 14,1: PRINT "Yellow on blue"',
    usesScreen: true,
    // QBasic's last argument sets the border, and is ignored.
    parameters: ["number", "number", "number"],
    optional: 2,
    allowsGaps: true,
    needsSpaces: true,
    run(runtime: Runtime, text?: number, background?: number): void {
      const colours = [colourOf(text), colourOf(background)] as const;
      screenOf(runtime)?.setColours(...colours);
    },
  }),
  builtIn("BEEP", {
    summary: "Rings the bell.",
    example: 'BEEP: PRINT "Ding!"',
    usesScreen: true,
    needsSpaces: true,
    run: (runtime: Runtime): void => screenOf(runtime)?.beep(),
  }),
  builtIn("SLEEP [seconds]", {
    summary: "Waits that long, or with no number for a key.",
    example: SLEEP_EXAMPLE,
    parameters: ["number"],
    optional: 1,
    needsSpaces: true,
    mayWait: true,
    readsClock: true,
    run({ clock, host }: Runtime, seconds?: number): Wait | undefined {
      if (seconds !== undefined) return clock.pass(seconds * SECOND);
      return host.hasKeys ? ANY_KEY : undefined;
    },
  }),
  builtIn("DELAY milliseconds", {
    summary: "Waits that many thousandths of a second.",
    example: "FOR I=1 TO 5: PRINT I: DELAY 250: NEXT",
    parameters: ["number"],
    needsSpaces: true,
    mayWait: true,
    readsClock: true,
    run: ({ clock }: Runtime, milliseconds: number): Wait | undefined => clock.pass(milliseconds),
  }),
];

const elapsed = (name: string, units: string, length: number, wait: string): Word =>
  builtIn(name, {
    summary: `Gives the ${units} since the run began.`,
    example: `${wait}: PRINT ${name}`,
    needsSpaces: true,
    readsClock: true,
    run: ({ clock }: Runtime): number => narrowed(Math.floor(clock.read() / length), "long"),
  });

export const SYSTEM_FUNCTIONS: readonly Word[] = [
  builtIn("INKEY$", {
    summary: 'Gives the next key that was pressed, or "" at once if there is none.',
    example: 'PRINT "Press a key": DO: K$=INKEY$: LOOP WHILE K$="": PRINT K$',
    needsSpaces: true,
    mayWait: true,
    run: ({ host }: Runtime): Wait | string => (host.hasKeys ? NEXT_KEY : ""),
  }),
  elapsed("TIMER", "whole seconds", SECOND, "SLEEP 1"),
  elapsed("MILLIS", "milliseconds", 1, "DELAY 50"),
];

export const CONSOLE_STATEMENTS: readonly Word[] = [
  // The value says which part of the screen to clear, and here the text is all of it.
  { ...CLS, parameters: ["number"], optional: 1 },
  randomize("real", "RND"),
  builtIn("SLEEP [seconds]", {
    summary: "Waits for a key, which INKEY$ can then read, but no longer than any seconds above 0.",
    example: SLEEP_EXAMPLE,
    parameters: ["real"],
    optional: 1,
    mayWait: true,
    readsClock: true,
    run({ clock, host }: Runtime, seconds: number = 0): Wait | undefined {
      if (seconds !== 0) return clock.pass(Math.min(seconds, NUMBER_TYPES.long.max) * SECOND, true);
      return host.hasKeys ? KEY_TO_LEAVE : undefined;
    },
  }),
  builtIn("SCREEN 0", {
    summary: "Does nothing, since the screen always shows text.",
    example: "SCREEN 0: PRINT 6*7",
    parameters: ["number", "number", "number", "number"],
    optional: 3,
    allowsGaps: true,
    unlessZero: `any SCREEN but 0 is for graphics; ${NO_GRAPHICS}`,
    run: (): void => undefined,
  }),
  builtIn("WIDTH [columns][,rows]", {
    summary: "Does nothing, since the screen keeps its own size.",
    example: "WIDTH 80: PRINT 6*7",
    parameters: ["number", "number"],
    optional: 1,
    allowsGaps: true,
    run: (): void => undefined,
  }),
];

/** A function that gives the part of the date and time that `pattern` picks from their ISO form. */
const calendarText = (name: string, summary: string, pattern: RegExp, part: string): Word =>
  builtIn(name, {
    summary,
    readsClock: true,
    run: ({ clock, effort }: Runtime): Text => textOf(clock.calendar().toISOString().replace(pattern, part), effort),
  });

export const CONSOLE_FUNCTIONS: readonly Word[] = [
  calendarText("DATE$", "Gives today's date as mm-dd-yyyy.", /(.+)-(..-..)T.*/, "$2-$1"),
  calendarText("TIME$", "Gives the time of day as hh:mm:ss.", /.*T(..:..:..).*/, "$1"),
  builtIn("TIMER", {
    summary: "Gives the seconds since midnight, to a hundredth.",
    result: "single",
    readsClock: true,
    run: ({ clock }: Runtime): number => Math.fround(Math.floor((clock.calendar().getTime() % DAY) / 10) / 100),
  }),
  builtIn("POS(0)", {
    summary: "Gives the cursor's column, counted from 1.",
    example: 'PRINT "abc";POS(0)',
    parameters: ["real"],
    run: ({ printer }: Runtime): number => (printer.column % SCREEN_COLUMNS) + 1,
  }),
  builtIn("CSRLIN", {
    summary: "Gives the cursor's row, from 1 to 25.",
    example: "PRINT: PRINT CSRLIN",
    run: ({ printer }: Runtime): number => Math.min(printer.row + 1, SCREEN_ROWS),
  }),
  builtIn("PRINT SPC(n)", {
    name: "SPC",
    summary: "Prints n spaces.",
    example: 'PRINT "a";SPC(3);"b"',
    parameters: ["number"],
    result: "string",
    isSpacing: true,
    run: ({ effort }: Runtime, count: number): Text => textOf(" ".repeat(Math.max(0, count) % SCREEN_COLUMNS), effort),
  }),
  builtIn("INPUT$(n)", {
    summary: "Waits for n keys, and gives them unseen.",
    example: 'PRINT "Press a key": PRINT INPUT$(1)',
    parameters: ["number"],
    mayWait: true,
    run({ host }: Runtime, count: number): Wait {
      if (count < 1) throw fault("bad-value", `INPUT$ needs a count of 1 or more, but got ${count}`);
      if (!host.hasKeys) throw fault("end-of-input", "end of input: INPUT$ needs a key, but this run has no keys");
      return new Wait({ kind: "key", count });
    },
  }),
];
