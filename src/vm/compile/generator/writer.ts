import { isFloat, isWhole } from "../../../language/numbers.js";
import { type Instruction, instructionAt, type Operand, procedureAt } from "../../../lowering/instructions.js";
import type { ArraySymbol, Variable } from "../../../resolver/symbols.js";
import type { Code } from "../../../text/codes.js";
import { Effort } from "../../effort.js";
import { fault } from "../../faults.js";
import { type BasicArray, isLocal } from "../../state/arrays.js";
import { isNumber, routineFrameOf } from "../../state/frames.js";
import { NO_WORD, type Signal } from "../../state/registers.js";
import { codeAt, lengthOf } from "../../state/strings.js";
import { type Context, Fragment, homeOf, SYNC, type Transfer, type Unit } from "../unit.js";
import type { LoopContext } from "./held-loops.js";
import { onlyDeoptimises } from "./idioms.js";

export const SLICE_IS_SPENT = `effort.spent>${Effort.SLICE}`;

/** Gathers the code of one instruction. */
export class Writer {
  readonly fragment = new Fragment();
  readonly context: Context;
  readonly instruction: Instruction;
  /** Whether the instruction could still be started afresh, since its code so far has changed nothing. */
  isRestartable = false;
  /** What `boundOf` has found so far. */
  readonly bounds = new Map<Operand, number>();
  private temporaries = 0;
  private deoptimises: boolean | undefined;

  constructor(
    readonly unit: Unit,
    readonly address: number,
    /** This is given if a FOR or a NEXT is to hold its loop in registers. */
    readonly loopContext?: LoopContext,
  ) {
    this.context = unit.context;
    this.instruction = instructionAt(this.context.program, address);
    this.fragment.isStep = this.instruction.begins !== undefined;
  }

  get onlyDeoptimises(): boolean {
    this.deoptimises ??= onlyDeoptimises(this.instruction.operation);
    return this.deoptimises;
  }

  emit(...parts: (string | Transfer)[]): void {
    this.fragment.parts.push(...parts);
  }

  goto(to: number): void {
    this.emit({ kind: "goto", to });
  }

  constant(value: unknown): string {
    return this.unit.constant(value);
  }

  /** The code of a call that may be made again, if the instruction is started afresh. */
  callPure(helper: (...args: never[]) => unknown, ...args: (string | number)[]): string {
    return `${this.constant(helper)}(${args})`;
  }

  /** The code of a call of one of the machine's own functions. */
  call(helper: (...args: never[]) => unknown, ...args: (string | number)[]): string {
    this.isRestartable = false;
    return this.callPure(helper, ...args);
  }

  temporary(level: number): string {
    this.temporaries = Math.max(this.temporaries, level + 1);
    return `t${level}`;
  }

  assign(level: number, value: string): string {
    const temporary = this.temporary(level);
    if (value !== temporary) this.emit(`${temporary}=${value};`);
    return temporary;
  }

  /** Code that says where whatever fails next has failed. */
  place(at: number = this.instruction.at): string {
    this.fragment.mayThrow = true;
    return `at=${this.unit.place(this.address, at)};`;
  }

  /**
   * Writes a guard, which throws what `makeFault` makes of `args`. Hot code deoptimises instead where it can, and lets
   * plain code fail, because V8 hoists nothing out of a loop that holds a call which it has never seen run.
   */
  failIf(condition: string, at: number, makeFault: (...args: never[]) => Error, ...args: string[]): void {
    if (this.unit.isHot && this.isRestartable) this.deoptimiseIf(condition);
    else this.emit(`if(${condition}){${this.place(at)}throw ${this.callPure(makeFault, ...args)}}`);
  }

  deoptimiseIf(condition: string): void {
    this.emit(`if(${condition}){`, { kind: "bailout" }, "}");
  }

  faultIf(condition: string, code: Code, message: string, at: number = this.instruction.at): void {
    this.failIf(condition, at, fault, this.constant(code), this.constant(message));
  }

  /** Returns the code for the run's Effort, and notes that this instruction may add to it. */
  effort(): string {
    this.fragment.spendsEffort = true;
    return "effort";
  }

  /** Works like `effort` on a path that is seldom taken. Where it can, hot code tests the slice only on that path. */
  rareEffort(): string {
    if (!this.unit.isHot || !this.isRestartable) return this.effort();
    this.deoptimiseIf(SLICE_IS_SPENT);
    return "effort";
  }

  /** Hands control to the machine, which is to go on at `resumeAt`. */
  signal(signal: Signal, resumeAt: number): void {
    this.emit(`registers.signal=${signal};pc=${resumeAt};`, { kind: "leave" });
  }

  /**
   * Writes code that calls the embedder, who may inspect the machine, so the place and the variables are spilled first.
   * In a routine, the locals' slots hold an outer call's numbers, which are saved in spare temporaries.
   */
  callEmbedder(code: string): void {
    const frame = this.unit.kind === "routine" ? routineFrameOf(procedureAt(this.context.program, this.address)) : [];
    let [before, after] = ["", ""];
    for (const { type, slot } of frame.filter((local) => isNumber(local) && local.name !== "")) {
      const [home, outer] = [homeOf(type, slot), this.temporary(this.temporaries)];
      before += `${outer}=${home};${home}=n${slot};`;
      after += `n${slot}=${home};${home}=${outer};`;
    }
    this.fragment.callsEmbedder = true;
    this.emit(`${SYNC.store}${before}registers.wordAddress=${this.address};registers.wordDepth=sp;`);
    this.emit(`try{${code}}finally{registers.wordAddress=${NO_WORD};${after}${SYNC.load}}`);
  }

  /** Leaves hot code at the end of this instruction, if the instruction has made that code invalid. */
  leaveIfInvalid(): void {
    const { memory } = this.context.runtime;
    if (!this.unit.isHot) return;
    this.emit(`if(memory.version!==${memory.version}){pc=${this.address + 1};`);
    this.emit({ kind: "leave" }, "}");
  }

  /** Returns a virtual register for this place in memory, or the place itself if the unit holds no variables. */
  private held(local: string, home: string, hint = ""): string {
    if (!this.unit.holdsVariables) return home;
    this.fragment.locals.set(local, { load: home, hint, store: `${home}=${local};` });
    return local;
  }

  variable(variable: Variable): string {
    const { type, slot, scope } = variable;
    if (this.unit.buffers.has(variable)) {
      this.emit(this.buffered(variable).flush);
      return `w${slot}`;
    }
    if (type === "string") return this.held(`w${slot}`, homeOf(type, slot));
    const isInRoutine = this.unit.kind === "routine" && routineFrameOf(scope.procedure).includes(variable);
    return isInRoutine ? `n${slot}` : this.held(`n${slot}`, homeOf(type, slot), this.hintFor(variable));
  }

  /** Whether this is hot code, and the variable a float that is narrow. From now on, widening it drops that code. */
  isNarrow({ type, slot }: Variable): boolean {
    return this.unit.isHot && isFloat(type) && this.context.runtime.memory.assumeNarrow(slot);
  }

  /** The ending that tells V8 that a value of this variable is an integer, if it is one. */
  hintFor(variable: Variable): string {
    return isWhole(variable.type) || this.isNarrow(variable) ? "|0" : "";
  }

  /** Names the parts of a variable that has a buffer. `flush` adds what waits in the buffer to the text, and closes it. */
  buffered(variable: Variable): Readonly<Record<"text" | "buffer" | "count" | "room" | "flush", string>> {
    const [text, count, room] = ["w", "p", "q"].map((prefix) => prefix + variable.slot) as [string, string, string];
    const buffer = this.constant(this.unit.buffers.get(variable));
    const whole = `memory.append(${text},${buffer},${count})`;
    const flush = `if(${count}>0)${text}=${whole};${count}=${room}=0;`;
    const home = `W[${variable.slot}]`;
    // The spill calls even for an empty buffer, since V8 discards its optimised code at a call that has never run.
    this.fragment.locals.set(text, { load: home, store: `${home}=${whole};` });
    for (const local of [count, room]) this.fragment.locals.set(local, { load: "0", store: "" });
    return { text, buffer, count, room, flush };
  }

  /** Returns the virtual register for the length of one of the unit's `caches`. Setting the variable must clear it. */
  cached({ slot }: Variable): string {
    this.fragment.locals.set(`m${slot}`, { load: "0", store: "" });
    return `m${slot}`;
  }

  /** Returns the virtual register for one of the unit's `characters`. */
  character({ slot }: Variable): string {
    this.fragment.locals.set(`c${slot}`, {
      load: `${this.callPure(codeAt, `W[${slot}]`, 0, "effort")}|0`,
      store: `memory.storeCharacter(${slot},c${slot});`,
      failsGuard: `${this.callPure(lengthOf, `W[${slot}]`)}>1`,
    });
    return `c${slot}`;
  }

  localArray({ slot }: ArraySymbol): string {
    return this.held(`a${slot}`, `A[${slot}]`);
  }

  /** The array that the symbol must stand for. In hot code, that includes the only one that a parameter has been given. */
  knownArray(symbol: ArraySymbol): BasicArray | undefined {
    const { memory } = this.context.runtime;
    if (!isLocal(symbol)) return memory.arrayOf(symbol);
    const parameter = this.unit.isHot && symbol.scope.procedure?.parameters.find((each) => each.symbol === symbol);
    return (parameter && memory.soleArrays[parameter.carrier.slot]) || undefined;
  }

  /** The code for the BasicArray that the symbol stands for. */
  array(symbol: ArraySymbol): string {
    const known = this.knownArray(symbol);
    return known ? this.constant(known) : this.localArray(symbol);
  }

  /** The addresses that this instruction has been seen to go to. Hot code tests for them first. */
  profiledTargets(): number[] {
    return this.unit.isHot ? this.context.profile.targetsOf(this.address) : [];
  }

  /** Goes to the address in `pc`, and records it in the profile. */
  gotoComputed(): void {
    this.emit(`profile.record(${this.address},pc);`, { kind: "leave" });
  }
}
