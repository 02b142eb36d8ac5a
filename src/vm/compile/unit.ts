// What the engine and the code generator share: the profile, the context that code is compiled against, the Fragment
// for one instruction, and the Unit that makes fragments into a function.

import type { NumberStorage, ValueType } from "../../language/numbers.js";
import type { Program } from "../../lowering/instructions.js";
import type { Variable } from "../../resolver/symbols.js";
import type { Answers } from "../devices/answers.js";
import { fault } from "../faults.js";
import type { FractionWatch } from "../fraction-watch.js";
import type { Runtime } from "../runtime.js";
import { storageOf } from "../state/arrays.js";
import type { Registers } from "../state/registers.js";
import type { CodeCache } from "../state/strings.js";

const MOST_TARGETS = 64;

/** What plain code has seen of a run. It guides hot regions, and never changes what a program does. */
export class Profile {
  /** How often plain code has run each instruction. */
  readonly hits: Uint32Array;
  /** The addresses that compiled code has calls to. */
  readonly entries = new Set<number>();
  /** Whether calls have been nested deeper than suits routines. */
  goesDeep = false;
  private readonly targets = new Map<number, Set<number>>();

  constructor(instructionCount: number) {
    this.hits = new Uint32Array(instructionCount);
  }

  /** Notes where a computed jump or a NEXT went. */
  record(from: number, to: number): void {
    const seen = this.targets.get(from);
    if (!seen) this.targets.set(from, new Set([to]));
    else if (seen.size < MOST_TARGETS) seen.add(to);
  }

  targetsOf(from: number): number[] {
    return [...(this.targets.get(from) ?? [])];
  }
}

/** Everything that code is compiled against. */
export interface Context {
  readonly program: Program;
  readonly runtime: Runtime;
  readonly registers: Registers;
  readonly answers: Answers;
  readonly profile: Profile;
  readonly fractions: FractionWatch;
  /** Runs the call that has just been pushed as a routine, if there is one, and returns the address to go on at. */
  readonly runRoutine: (entry: number, fuel: number) => number;
  /** Whether INPUT prints its prompts. */
  readonly prompts: boolean;
}

/*
 * The names in generated code:
 *
 *   memory, ...    the parts of the context, as `CONTEXT_NAMES` declares them
 *   pc, fuel       the address to go on at, and the steps left
 *   entry          in a plain region, the address that it was entered at
 *   sp, loop       the number of open GOSUBs, and the innermost open FOR
 *   returns        the address after each open GOSUB or call
 *   at             the place of whatever may fail next, as an index into a table
 *   N, W           the numeric and string variables, by slot
 *   A              the local arrays, by slot
 *   fp             how many locals recursive calls have set aside
 *   n3, w3, a3     a variable or a local array, in a virtual register of a hot region
 *   c3             a string variable that a hot region holds as a character's code
 *   p3, q3         how many characters wait to be added to w3, and how many may
 *   m3             how many of w3's characters can be read from its cache
 *   reserve        in a hot region, the fuel that it keeps for coming back to its head
 *   r12, deepest   the routine at an address, and the `sp` at which routines make no more calls
 *   l0, s0, d0     the limit, the step and the `sp` of a FOR loop that a hot region holds
 *   exit           as a hot region is left, an index into a table of the loops that it holds and the steps that it owes
 *   t0, t1, ...    temporaries, reused by each instruction
 *   k0, k1, ...    constants: every other string, object and function that the code uses
 *
 * Nothing else goes into the code but numbers, so no text of the program's can become code.
 */

const CONTEXT_NAMES = `{program,runtime,registers,answers,profile,fractions}=context,{memory,effort,printer}=runtime`;

/** A transfer of control out of an instruction. The region that holds the instruction decides how it is written. */
export type Transfer =
  /** Goes to a known address. Before a `call`, the return address has been pushed. */
  | { readonly kind: "goto" | "call"; readonly to: number }
  /** `return` pops the innermost call and goes back from it. `leave` goes to the address in `pc`. */
  | { readonly kind: "return" | "leave" }
  /**
   * The instruction has changed nothing, and the machine must start it again. In hot code, this is a deoptimisation.
   */
  | { readonly kind: "bailout" };

export type Call = Transfer & { readonly to: number };

/** A JavaScript variable that stands for a place in memory, with the code that loads it and the code that spills it. */
interface VirtualRegister {
  readonly load: string;
  /** Tells V8 that the first load gives an integer. A load after a call has none, since the call may have widened it. */
  readonly hint?: string;
  readonly store: string;
  /** A condition that is true if memory holds a value that the register cannot. The region is then not entered. */
  readonly failsGuard?: string;
}

/** One instruction as JavaScript, every path through which ends in a transfer or a throw. */
export class Fragment {
  readonly parts: (string | Transfer)[] = [];
  /** The virtual registers that it uses, by name. */
  readonly locals = new Map<string, VirtualRegister>();
  /** Whether it counts as a step. */
  isStep = false;
  /** Whether it can do far more work than a step stands for. If so, it starts only while the slice has room. */
  spendsEffort = false;
  /** Whether it may throw, in which case it sets `at` first. */
  mayThrow = false;
  /** Whether it may call the embedder, who may then read and set any variable. */
  callsEmbedder = false;

  /** The length of its code. */
  get size(): number {
    return this.parts.reduce((sum: number, part) => sum + (typeof part === "string" ? part.length : 1), 0);
  }
}

export const transfersOf = ({ parts }: Fragment): Transfer[] => parts.filter((part) => typeof part !== "string");

export const localsOf = (fragments: readonly Fragment[]): Map<string, VirtualRegister> =>
  new Map(fragments.flatMap((fragment) => [...fragment.locals]));

/** Declares the scratch variables that this code uses. Each starts as 0, so that V8 takes it for an integer. */
export const scratchIn = (code: string): string[] =>
  [...new Set(["at", ...(code.match(/\b(?:[tlsd]\d+|root|exit)\b/g) ?? [])])].map((name) => `${name}=0`);

/** Runs from an address for about `fuel` steps at most, and gives the address to go on at. */
export type Compiled = (pc: number, fuel: number, reserve?: number) => number;

/** V8's cost of compiling and warming up one character of code, as a multiple of the cost of generating it. */
const BUILD_COST = 4;

/**
 * These markers stand for spilling every virtual register and loading them all again. `build` replaces them, once it
 * knows the registers.
 */
export const SYNC = { store: "/*store*/", load: "/*load*/" } as const;

/** For each kind of storage: the name of its bank of variables, and the ending that tells V8 what such a number is. */
const BANKS: Readonly<Record<NumberStorage, { readonly name: string; readonly hint: string }>> = {
  int32: { name: "N", hint: "|0" },
  float64: { name: "F", hint: "" },
};

/** The code for the place in memory of a variable of this type. */
export const homeOf = (type: ValueType, slot: number | string): string =>
  `${type === "string" ? "W" : BANKS[storageOf(type)].name}[${slot}]`;

/** The code for a value that V8 should hold as this type's storage does. */
export const typed = (type: ValueType, value: string): string =>
  type === "string" ? value : value + BANKS[storageOf(type)].hint;

/** One generated function and its table of constants. */
export class Unit {
  /** What it has cost to make so far, in characters of code written or looked at. */
  cost = 0;
  /** Whether it keeps variables in virtual registers, so that memory is out of date while it runs. */
  holdsVariables: boolean;
  /** The string variables that it holds as characters' codes. */
  characters: ReadonlySet<Variable> = new Set();
  /** The string variables that it adds characters to, each with a buffer for the codes that wait to be added. */
  readonly buffers = new Map<Variable, Uint16Array>();
  /** The string variables that it reads a character at a time. */
  readonly caches = new Map<Variable, CodeCache>();
  private readonly constants = new Map<unknown, string>();
  /** The places that can fail, in pairs of an address and an offset in its line. */
  private readonly places: number[] = [];

  constructor(
    readonly context: Context,
    readonly kind: "plain" | "loop" | "routine",
  ) {
    this.holdsVariables = kind === "loop";
  }

  get isHot(): boolean {
    return this.kind !== "plain";
  }

  /** The name by which the code can refer to a value. */
  constant(value: unknown): string {
    const name = this.constants.get(value) ?? `k${this.constants.size}`;
    this.constants.set(value, name);
    return name;
  }

  /** The number by which the code can say where it has failed. */
  place(address: number, at: number): number {
    return this.places.push(address, at) - 2;
  }

  /** The code that makes the FaultPlace which `at` stands for. */
  get placeCode(): string {
    const places = this.constant(this.places);
    return `{address:${places}[at],at:${places}[at+1]}`;
  }

  /**
   * Declares the memory's banks and the typed arrays among the constants, at the top of a function. V8 builds a typed
   * array's address and length into a nested loop only if the array is read from such a local.
   */
  get prologue(): string {
    const banks = Object.entries(BANKS).map(([storage, { name }]) => `${name}=memory.numbers.${storage}`);
    const views = this.views.map((name) => `${name}=_${name}`);
    return `const ${[...banks, "W=memory.strings", "A=memory.localArrays", "returns=registers.returns", ...views]};`;
  }

  /** The names of the constants that the prologue copies. */
  get views(): string[] {
    return [...this.constants].filter(([value]) => this.isCopied(value)).map(([, name]) => name);
  }

  private isCopied(value: unknown): boolean {
    return this.isHot && ArrayBuffer.isView(value);
  }

  /** Makes a function of a body that is left by `break out`. `tail` runs, and the state is written back, even if it throws. */
  build(body: string, fragments: readonly Fragment[], tail = ""): Compiled {
    const locals = [...localsOf(fragments)];
    const stores = locals.map(([, { store }]) => store).join("");
    const loads = locals.map(([local, { load }]) => `${local}=${load};`).join("");
    const code = body.replaceAll(SYNC.store, stores).replaceAll(SYNC.load, loads);
    const guards = locals.flatMap(([, { failsGuard }]) => failsGuard ?? []);
    return this.link(`return (function(pc,fuel,reserve){
      ${this.prologue}
      ${guards.length > 0 ? `if(${guards.join("||")}){registers.fuel=fuel;return pc}` : ""}
      let sp=registers.depth|0,loop=registers.loop,${scratchIn(code + tail)};
      ${locals.map(([local, { load, hint = "" }]) => `let ${local}=${load}${hint};`).join("")}
      fuel|=0;reserve|=0;
      try{out:{${code}}}catch(e){registers.faultPlace=${this.placeCode};throw e}finally{
        ${tail}${stores}
        registers.depth=sp;registers.loop=loop;registers.fuel=fuel;
      }
      return pc;
    })`);
  }

  /** Runs statements that can see the context and the constants, and gives what they return. */
  link<Result>(statements: string): Result {
    const constants = [...this.constants].map(
      ([value, name], index) => `${this.isCopied(value) ? "_" : ""}${name}=K[${index}]`,
    );
    const source = `"use strict";const ${[CONTEXT_NAMES, ...constants]};${statements}`;
    this.cost += BUILD_COST * source.length;
    try {
      return new Function("context", "K", source)(this.context, [...this.constants.keys()]);
    } catch (thrown) {
      if (!(thrown instanceof EvalError)) throw thrown;
      throw fault(
        "eval-forbidden",
        "the engine needs `new Function`, which is forbidden here; a Content-Security-Policy must allow 'unsafe-eval'",
      );
    }
  }
}
