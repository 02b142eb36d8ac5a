import type { Signature } from "../language/vocabulary.js";
import { Printer } from "./devices/printer.js";
import { freshSeed, Random } from "./devices/random.js";
import { Effort } from "./effort.js";
import { Memory } from "./state/memory.js";
import type { Text } from "./state/strings.js";

/** What a word waits for. With `leavesKey`, a key ends the wait, and is left for the next word that reads one. */
type WaitCondition =
  /** It needs `count` characters from the keys, which for INKEY$ is 0. */
  | { readonly kind: "key"; readonly count: number; readonly leavesKey?: boolean }
  /** The time is on the run's clock. */
  | { readonly kind: "time"; readonly until: number; readonly leavesKey: boolean }
  /** The outcome is the word's result or its RunFault, and is there once `ready` is fulfilled. */
  | { readonly kind: "promise"; readonly ready: Promise<void>; outcome?: PromiseSettledResult<Datum | undefined> };

/** A word returns this in place of its result when the run must stop for something outside it. */
export class Wait {
  constructor(readonly need: WaitCondition) {}

  /** This handles any rejection, which would otherwise end the embedder's process if nothing waits. */
  static forPromise(result: Promise<Datum | undefined>): Wait {
    const ready = Promise.allSettled([result]).then(([outcome]) => void Object.assign(need, { outcome }));
    const need: WaitCondition = { kind: "promise", ready };
    return new Wait(need);
  }
}

const SIMULATED_START = Date.UTC(2000, 0, 1);
/** Simulated dates come round again after this long, so that no amount of SLEEP makes an invalid one. */
const SIMULATED_SPAN = Date.UTC(10_000, 0, 1) - SIMULATED_START;
const MINUTE = 60_000;

/** Milliseconds since a run's first statement. Without a real time to go by, it is simulated, and a run is repeatable. */
class Clock {
  private start: number | undefined;
  private simulated = 0;

  constructor(private readonly realTime: (() => number) | undefined) {}

  reset(): void {
    this.start = undefined;
    this.simulated = 0;
  }

  /** Starts the clock unless it is going, and gives the real time at which it started. */
  begin(): number {
    this.start ??= this.realTime?.() ?? 0;
    return this.start;
  }

  /** Each simulated reading takes a millisecond, so that a loop that watches the clock ends. */
  read(): number {
    const start = this.begin();
    return this.realTime ? this.realTime() - start : this.simulated++;
  }

  /** The local date and time, as the UTC fields of the result. */
  calendar(): Date {
    if (!this.realTime) return new Date(SIMULATED_START + (this.read() % SIMULATED_SPAN));
    const now = new Date();
    return new Date(now.getTime() - now.getTimezoneOffset() * MINUTE);
  }

  /** Advances a simulated clock. With a real clock, returns a Wait for that time. */
  pass(milliseconds: number, leavesKey = false): Wait | undefined {
    if (milliseconds <= 0) return undefined;
    if (this.realTime) return new Wait({ kind: "time", until: this.read() + milliseconds, leavesKey });
    this.simulated += milliseconds;
    return undefined;
  }
}

/** A value as the machine holds it. */
export type Datum = number | Text;

/** A statement or function with its behaviour. Its arguments have been checked against its signature. */
export interface Word extends Signature {
  /** Whether it may call the host's `now`. */
  readonly readsClock?: boolean;
  run(runtime: Runtime, ...args: (Datum | undefined)[]): unknown;
}

type Description = Partial<Word> & Pick<Word, "run"> & { readonly summary: string; readonly example?: string };

/** Declares a word. By default its name starts its syntax, a final `$` means a string, and its example prints it. */
export function builtIn(syntax: string, { summary, example = `PRINT ${syntax}`, ...rest }: Description): Word {
  const name = syntax.replace(/[ ([].*/, "");
  return { name, result: name.endsWith("$") ? "string" : undefined, help: { syntax, summary, example }, ...rest };
}

/** What LOCATE, COLOR and BEEP act on. Where a value is undefined, things stay as they are. */
export interface Screen {
  /** Rows and columns are counted from 1. */
  moveCursor(row: number | undefined, column: number | undefined): void;
  showCursor(isShown: boolean): void;
  /** The colours are QBasic's, from 0 to 15. */
  setColours(text: number | undefined, background: number | undefined): void;
  beep(): void;
}

/** How a program reaches the world. Input is the machine's business, since a run must stop for it. */
export interface Host {
  write(text: string): void;
  /** Clears the screen for CLS, and returns whether there was one to clear. */
  readonly clearScreen?: (() => boolean) | undefined;
  /** Gives the screen, if the output goes to one. */
  readonly screen?: (() => Screen | undefined) | undefined;
  /** Gives the time in milliseconds, from any start. Without it time is simulated, and no run stops to "sleep". */
  readonly now?: (() => number) | undefined;
  /** Without keys, no run stops for "key": INKEY$ gives "", and a bare SLEEP goes on at once. */
  readonly hasKeys?: boolean | undefined;
  /** A whole number that makes RND repeatable. */
  readonly seed?: number | undefined;
  /** The run fails rather than write more than this many UTF-16 units. */
  readonly maxOutput?: number | undefined;
}

/**
 * The state that outlives one run, so that a REPL can share it between runs: variables, the print column, the clock,
 * random numbers, and the place in DATA and input.
 */
export class Runtime {
  readonly effort = new Effort();
  readonly memory = new Memory(this.effort);
  readonly printer: Printer;
  readonly clock: Clock;
  readonly random = new Random(0);
  /** Seeds a bare RANDOMIZE, so that what follows depends on the host's seed and not on an earlier RANDOMIZE n. */
  readonly seeds = new Random(0);
  nextDataItem = 0;
  /** Answers that wait for a later INPUT: numbers, last first, or what is left of a line of expressions. */
  waitingNumbers: number[] = [];
  waitingText = "";

  constructor(readonly host: Host) {
    this.printer = new Printer((text) => host.write(text), this.effort, host.maxOutput ?? Infinity);
    this.clock = new Clock(host.now);
    this.reset();
  }

  reset(): void {
    const seed = this.host.seed ?? freshSeed();
    this.random.reseed(seed);
    this.seeds.reseed(-1 - seed);
    this.memory.clear();
    this.clock.reset();
    this.printer.atMargin();
    this.printer.row = 0;
    this.nextDataItem = 0;
    this.waitingNumbers = [];
    this.waitingText = "";
  }
}
