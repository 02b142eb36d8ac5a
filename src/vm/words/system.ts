// The standard words for the screen, keys, time and the run itself.
import { Effort } from "../effort.js";
import { fault } from "../faults.js";
import { narrowed } from "../operations.js";
import { type Runtime, type Screen, Wait, type Word } from "../runtime.js";

const COLOURS = 16;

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

export const CLS: Word = {
  name: "CLS",
  usesScreen: true,
  help: { syntax: "CLS", summary: "Clears the screen, if there is one.", example: 'PRINT "Gone": CLS: PRINT "Clean"' },
  run({ host, printer, effort }: Runtime): void {
    printer.flush();
    printer.row = 0;
    if (!host.clearScreen?.()) return;
    printer.atMargin();
    effort.wait(Effort.REDRAW);
  },
};

const SCREEN_STATEMENTS: readonly Word[] = [
  CLS,
  {
    name: "LOCATE",
    usesScreen: true,
    // QBasic's last two arguments set the cursor's shape, and are ignored.
    parameters: ["number", "number", "number", "number", "number"],
    optional: 4,
    allowsGaps: true,
    needsSpaces: true,
    help: {
      syntax: "LOCATE [row][,column][,cursor]",
      summary: "Moves the cursor to a row and column counted from 1, and hides it if the third value is 0.",
      example: 'LOCATE 5,10: PRINT "Here"',
    },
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
  },
  {
    name: "COLOR",
    usesScreen: true,
    // QBasic's last argument sets the border, and is ignored.
    parameters: ["number", "number", "number"],
    optional: 2,
    allowsGaps: true,
    needsSpaces: true,
    help: {
      syntax: "COLOR [text][,background]",
      summary:
        "Sets colours: 0 black, 1 blue, 2 green, 3 cyan, 4 red, 5 magenta, 6 brown or 7 white, plus 8 for bright.",
      example: 'COLOR 14,1: PRINT "Yellow on blue"',
    },
    run(runtime: Runtime, text?: number, background?: number): void {
      const colours = [colourOf(text), colourOf(background)] as const;
      screenOf(runtime)?.setColours(...colours);
    },
  },
  {
    name: "BEEP",
    usesScreen: true,
    needsSpaces: true,
    help: { syntax: "BEEP", summary: "Rings the bell.", example: 'BEEP: PRINT "Ding!"' },
    run: (runtime: Runtime): void => screenOf(runtime)?.beep(),
  },
];

export const SECOND = 1000;
const NEXT_KEY = new Wait({ kind: "key", count: 0 });
const ANY_KEY = new Wait({ kind: "key", count: 1 });

const elapsed = ({ clock }: Runtime, unit: number): number => narrowed(Math.floor(clock.read() / unit), "long");

const WAITING_STATEMENTS: readonly Word[] = [
  {
    name: "SLEEP",
    parameters: ["number"],
    optional: 1,
    needsSpaces: true,
    mayWait: true,
    help: {
      syntax: "SLEEP [seconds]",
      summary: "Waits that long, or with no number for a key.",
      example: 'PRINT "Wait for it": SLEEP 1: PRINT "Boo!"',
    },
    run({ clock, host }: Runtime, seconds?: number): Wait | undefined {
      if (seconds !== undefined) return clock.pass(seconds * SECOND);
      return host.hasKeys ? ANY_KEY : undefined;
    },
  },
  {
    name: "DELAY",
    parameters: ["number"],
    needsSpaces: true,
    mayWait: true,
    help: {
      syntax: "DELAY milliseconds",
      summary: "Waits that many thousandths of a second.",
      example: "FOR I=1 TO 5: PRINT I: DELAY 250: NEXT",
    },
    run: ({ clock }: Runtime, milliseconds: number): Wait | undefined => clock.pass(milliseconds),
  },
];

export const KEY_AND_TIME_FUNCTIONS: readonly Word[] = [
  {
    name: "INKEY$",
    result: "string",
    needsSpaces: true,
    mayWait: true,
    help: {
      syntax: "INKEY$",
      summary: 'Gives the next key that was pressed, or "" at once if there is none.',
      example: 'PRINT "Press a key": DO: K$=INKEY$: LOOP WHILE K$="": PRINT K$',
    },
    run: ({ host }: Runtime): Wait | string => (host.hasKeys ? NEXT_KEY : ""),
  },
  {
    name: "TIMER",
    needsSpaces: true,
    help: { syntax: "TIMER", summary: "Gives the whole seconds since the run began.", example: "SLEEP 1: PRINT TIMER" },
    run: (runtime: Runtime): number => elapsed(runtime, SECOND),
  },
  {
    name: "MILLIS",
    needsSpaces: true,
    help: {
      syntax: "MILLIS",
      summary: "Gives the milliseconds since the run began.",
      example: "DELAY 50: PRINT MILLIS",
    },
    run: (runtime: Runtime): number => elapsed(runtime, 1),
  },
];

export const RANDOMIZE: Word = {
  name: "RANDOMIZE",
  parameters: ["number"],
  optional: 1,
  help: {
    syntax: "RANDOMIZE [n]",
    summary: "Starts a new sequence of random numbers, which with n is the same every time.",
    example: "RANDOMIZE 7: PRINT RND(100)",
  },
  run: ({ random, seeds }: Runtime, seed: number = seeds.next()): void => random.reseed(seed),
};

/** The standard statements that are not reserved words. */
export const STANDARD_STATEMENTS: readonly Word[] = [
  RANDOMIZE,
  {
    name: "SYSTEM",
    needsSpaces: true,
    endsRun: true,
    help: { syntax: "SYSTEM", summary: "Ends the run, as END does.", example: "PRINT 1: SYSTEM: PRINT 2" },
    run: (): void => undefined,
  },
  ...SCREEN_STATEMENTS,
  ...WAITING_STATEMENTS,
];
