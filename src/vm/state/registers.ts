// The control state of a run.
import { LIMITS } from "../../text/limits.js";
import type { Wait } from "../runtime.js";
import { type Loop, NO_LOOP } from "./loops.js";

/** Why compiled code handed control back, when it was not merely to go on elsewhere. */
export const Signal = { none: 0, end: 1, stop: 2, input: 3, wait: 4, thrown: 5 } as const;
export type Signal = (typeof Signal)[keyof typeof Signal];

/** An instruction's address, and an offset in its line. */
export interface FaultPlace {
  readonly address: number;
  readonly at: number;
}

export const NO_WORD = -1;

/** The state of one run that compiled code shares with its machine. */
export class Registers {
  /** The address after each open GOSUB or call. */
  readonly returns = new Int32Array(LIMITS.gosubDepth);
  /** Holds 1 at each return address that follows a call of a procedure, and 0 after a GOSUB. */
  readonly endsCall: Uint8Array;
  depth = 0;
  loop: Loop = NO_LOOP;
  /** The fuel that compiled code left unused when it returned. */
  fuel = 0;
  signal: Signal = Signal.none;
  /** With `Signal.wait`: what the `command` at the current address waits for. Its step has been counted. */
  wait: Wait | undefined;
  /** With `Signal.thrown`: what a routine has caught. */
  thrown: unknown;
  /** While an embedder's word runs: its address, and how many calls are open. Otherwise the address is `NO_WORD`. */
  wordAddress: number = NO_WORD;
  wordDepth = 0;
  /** Compiled code sets this when it throws. */
  faultPlace: FaultPlace | undefined;

  constructor(instructionCount: number) {
    this.endsCall = new Uint8Array(instructionCount);
  }
}
