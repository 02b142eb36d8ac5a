import type { ValueKind } from "../language/numbers.js";
import type { Diagnostic } from "../text/diagnostic.js";
import type { Datum, Runtime, Wait } from "./runtime.js";
import { textOf } from "./state/strings.js";

/** Why `run` returned. After "ended" or "failed", it gives the same again. */
export type Stop =
  | { readonly reason: "ended" }
  | { readonly reason: "failed"; readonly diagnostic: Diagnostic }
  /** INPUT has printed its prompt and waits for `answer`. One line may answer all that it `wants`, between commas. */
  | {
      readonly reason: "input";
      readonly prompt: string;
      readonly wants: readonly ValueKind[];
      /** Set by `INPUT;`, which asks that no line end be shown after the answer. */
      readonly staysOnLine?: true;
    }
  /** An extension has given a promise. The run can go on once `ready` is fulfilled, as it always is. */
  | { readonly reason: "waiting"; readonly ready: Promise<void> }
  /** Waits for `press`. If no key has been pressed, one may be awaited for `patience` milliseconds. */
  | { readonly reason: "key"; readonly patience: number }
  /** There is nothing to do for this long. With `endsAtKey`, `press` ends the wait early. */
  | { readonly reason: "sleep"; readonly milliseconds: number; readonly endsAtKey?: true }
  /** At a breakpoint, after a step, or at a STOP under a debugger. */
  | { readonly reason: "paused" }
  /** The budget is spent, and there is more to do. */
  | { readonly reason: "budget" };

/** How long an idle program can be kept waiting for a key without anyone noticing. */
const IDLE_PATIENCE_MS = 10;
/** An idle program runs no more than this many steps between two polls for a key. */
const MOST_IDLE_STEPS = 50;
const VARIABLES_WATCHED = 1024;

/** A word's wait for a key, the clock or a promise, from the stop that it causes until the run can go on. */
export class PendingWait {
  private need: Wait["need"] | undefined;
  private patience = 0;
  private lastPoll = { steps: 0, state: Number.NaN };
  /** The keys pressed so far, or undefined before the first report. */
  private keys: string | undefined;
  /** The key that ended the last wait, if it was left for the next. */
  private unread: string | undefined;

  constructor(private readonly runtime: Runtime) {}

  get isOn(): boolean {
    return this.need !== undefined;
  }

  get isForKey(): boolean {
    return this.need?.kind === "key" || (this.need?.kind === "time" && this.need.leavesKey);
  }

  /** `steps` and `work` are what the run has done so far. */
  begin({ need }: Wait, steps: number, work: number): void {
    this.need = need;
    if (need.kind !== "key") return;
    if (!need.leavesKey) this.keys = this.unread;
    this.patience = need.count > 0 ? Infinity : this.isIdle(steps, work) ? IDLE_PATIENCE_MS : 0;
  }

  press(key: string): void {
    this.keys = (this.keys ?? "") + key;
  }

  /** The reason that the run must stay stopped, or undefined if the wait is over. */
  get stop(): Stop | undefined {
    const { need, keys, patience } = this;
    if (need?.kind === "promise") return need.outcome ? undefined : { reason: "waiting", ready: need.ready };
    if (need?.kind === "key") return (keys?.length ?? -1) < need.count ? { reason: "key", patience } : undefined;
    const milliseconds = need && keys === undefined ? need.until - this.runtime.clock.read() : 0;
    return milliseconds > 0
      ? { reason: "sleep", milliseconds, ...(need?.leavesKey && { endsAtKey: true }) }
      : undefined;
  }

  /** Ends a wait that is over, and returns the word's result or throws its error. */
  finish(): Datum | undefined {
    const { need, keys = "" } = this;
    this.end();
    if (need?.kind === "promise") {
      if (need.outcome?.status === "rejected") throw need.outcome.reason;
      return need.outcome?.value;
    }
    if (need?.leavesKey && keys) this.unread = keys;
    return textOf(keys, this.runtime.effort);
  }

  end(): void {
    this.need = this.keys = this.unread = undefined;
  }

  /** Guesses whether the program has done nothing since it last polled for a key. A wrong guess changes only pace. */
  private isIdle(steps: number, work: number): boolean {
    let state = work | 0;
    for (const bank of Object.values(this.runtime.memory.numbers)) {
      for (const value of bank.subarray(0, VARIABLES_WATCHED)) state = (Math.imul(state, 31) + value) % 2 ** 31;
    }
    const last = this.lastPoll;
    this.lastPoll = { steps, state };
    return state === last.state && steps - last.steps <= MOST_IDLE_STEPS;
  }
}
