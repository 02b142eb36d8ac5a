// A routine is a subroutine or a procedure as a JavaScript function, so that a recursion is one of JavaScript's. It
// takes the fuel and the depth, and gives the fuel that is left, or UNWOUND. Only a recursive procedure's numbers are
// in locals: every other variable stays in memory.
import { instructionAt } from "../../../lowering/instructions.js";
import type { Stored } from "../../../resolver/symbols.js";
import { LIMITS } from "../../../text/limits.js";
import { storageOf } from "../../state/arrays.js";
import { isNumber } from "../../state/frames.js";
import { Loop, NO_LOOP } from "../../state/loops.js";
import type { Memory } from "../../state/memory.js";
import { type FaultPlace, type Registers, Signal } from "../../state/registers.js";
import { frameOf } from "../generator/calls.js";
import { scratchIn, type Unit } from "../unit.js";
import { CallGraph, coverageOf, gatherRoutine, MOST_NODES, type Node } from "./graph.js";
import { Layout } from "./layout.js";
import { ENTRY_COST, type HotRegion } from "./regions.js";

/** A routine returns this in place of its fuel when it deoptimises before its end. */
const UNWOUND = -(2 ** 30);

/** A call that was open on JavaScript's stack. */
interface CapturedCall {
  /** The loops that this call opened, without its callers'. */
  readonly loop: Loop;
  readonly locals: readonly Stored[];
  /** The values of those locals that are numbers. */
  readonly values: readonly number[];
}

const onTopOf = (base: Loop, loop: Loop): Loop =>
  loop === NO_LOOP ? base : new Loop(onTopOf(base, loop.outer), loop.key, loop.depth, loop.limit, loop.step, loop.body);

/** Turns the open calls of routines into the machine's own, as plain code would have left them. */
class Unwinding {
  /** The innermost call comes first. */
  private readonly captured: CapturedCall[] = [];
  private pc = 0;

  constructor(
    private readonly registers: Registers,
    private readonly memory: Memory,
  ) {}

  /**
   * Records an error for the machine to throw once the calls are rebuilt for its report. Returns the address that
   * failed.
   */
  fail(thrown: unknown, place: FaultPlace): number {
    this.registers.signal = Signal.thrown;
    this.registers.thrown = thrown;
    this.registers.faultPlace = place;
    return place.address;
  }

  /** Each open routine calls this as it is left. Only the innermost one's address, fuel and depth matter. */
  capture(pc: number, fuel: number, depth: number, loop: Loop, locals: readonly Stored[], values: number[]): number {
    if (this.captured.length === 0) {
      this.pc = pc;
      this.registers.fuel = fuel;
      this.registers.depth = depth;
    }
    this.captured.push({ loop, locals, values });
    return UNWOUND;
  }

  /** Rebuilds the captured calls, from the outermost, and returns the address to go on at. */
  replay(): number {
    const { registers, captured } = this;
    const { frames, numbers } = this.memory;
    for (let call = captured.pop(); call; call = captured.pop()) {
      registers.loop = onTopOf(registers.loop, call.loop);
      let index = 0;
      for (const local of call.locals) {
        if (isNumber(local)) {
          const storage = storageOf(local.type);
          frames.numbers[storage][frames.used] = numbers[storage][local.slot] as number;
          numbers[storage][local.slot] = call.values[index++] as number;
        }
        frames.used++;
      }
    }
    return this.pc;
  }
}

/**
 * The words of JavaScript's stack that routines may take, which is a quarter of Node's. A deeper call deoptimises, and
 * starts again from the machine.
 */
const STACK_WORDS = 30_000;
/** The words of stack that a call takes, besides its locals and temporaries. */
const CALL_WORDS = 40;
/** The most characters that the fragments of a routine and of its inlined calls may have in all. */
const INLINED_SIZE = 4000;
/** The most characters of code for a whole recursion, as a multiple of those for one function. */
const RECURSION_SHARE = 4;

interface Recursion {
  readonly unit: Unit;
  readonly graphs: ReadonlyMap<number, Node[]>;
  readonly unwinding: Unwinding;
  /** The most words of stack that one call takes, besides those for its prologue. */
  words: number;
}

/** A routine with a loop spends its time there, and gains nothing from being inlined. */
function inliningCost({ context }: Unit, nodes: readonly Node[]): number {
  const loops = ({ address, edges }: Node): boolean =>
    instructionAt(context.program, address).operation.kind === "for" ||
    [...edges.values()].some((to) => to.address <= address);
  return nodes.some(loops) ? Infinity : nodes.reduce((sum, { fragment }) => sum + fragment.size, 0);
}

/**
 * Builds the graph of each routine in a recursion, by its entry, with `head` first. A routine that does not fit is left
 * out.
 */
function gatherRecursion(unit: Unit, callGraph: CallGraph, head: number, size: number): Map<number, Node[]> {
  const graphs = new Map<number, Node[]>();
  const entries = new Set([head]);
  let room = RECURSION_SHARE * size;
  for (const entry of entries) {
    const nodes = gatherRoutine(unit, callGraph, entry, Math.min(size, room));
    if (nodes.length > 0) graphs.set(entry, nodes);
    for (const { fragment, routineCalls } of nodes) {
      room -= fragment.size;
      for (const { to } of routineCalls) entries.add(to);
    }
  }
  return graphs;
}

/**
 * Writes a routine's statements, which leave its result in `fuel`. V8 inlines no recursion, so a small routine's calls
 * are written out in it, for as long as their shares of `room` last. Each copy is a block with locals of its own.
 */
function writeRoutine(recursion: Recursion, entry: number, room: number, labelPrefix: string): string {
  const { unit, graphs, unwinding } = recursion;
  const nodes = graphs.get(entry) as Node[];
  const calls = nodes.flatMap(({ routineCalls }) => [...routineCalls]);
  const share = (room - inliningCost(unit, nodes)) / calls.length;
  // All the calls are inlined or none, since a real call would keep the locals of the other copies on the stack.
  const inlines = calls.every(({ to }) => inliningCost(unit, graphs.get(to) ?? []) <= share);
  const { body, tail } = new Layout(unit, nodes, {
    leastFuel: "0",
    finish: `break ${labelPrefix}routine;`,
    labelPrefix,
    call(to: number, returnTo: number, leave: string): string {
      if (!graphs.has(to)) return `pc=${to};${leave}`;
      const code = inlines ? writeRoutine(recursion, to, share, `_${labelPrefix}`) : `fuel=r${to}(fuel,sp)|0;`;
      return `${code}sp=sp-1|0;if(fuel<=0){pc=${returnTo};${leave}}`;
    },
  }).write();
  const frame = frameOf(unit.context.program, entry);
  const locals = frame.filter(isNumber).map(({ slot }) => `n${slot}`);
  // At its entry, a procedure has not yet taken its frame.
  const openFrame = `${unit.constant([frame, []])}[+(pc===${entry}&&sp===base)]`;
  const scratch = [...["pc", ...locals].map((name) => `${name}=0`), ...scratchIn(body + tail)];
  recursion.words = Math.max(recursion.words, CALL_WORDS + scratch.length);
  return `${labelPrefix}routine:{
    const base=sp;let loop=${unit.constant(NO_LOOP)},${scratch};
    try{${body}}catch(e){pc=${unit.constant(unwinding)}.fail(e,${unit.placeCode})}
    ${tail}fuel=${unit.constant(unwinding)}.capture(pc,fuel,sp,loop,${openFrame},[${locals}])|0;
  }`;
}

/** Compiles the recursion that a call of `head` starts. Gives undefined if there is none, or it covers no more than `toBeat`. */
export function compileRecursion(unit: Unit, head: number, size: number, toBeat: number): HotRegion | undefined {
  const { program, registers, runtime } = unit.context;
  const graphs = gatherRecursion(unit, new CallGraph(unit), head, size);
  const coverage = coverageOf([...graphs.values()].flat());
  if (!graphs.has(head) || coverage <= toBeat) return undefined;

  const unwinding = new Unwinding(registers, runtime.memory);
  const recursion = { unit, graphs, unwinding, words: 0 };
  const bodies = [...graphs.keys()].map((entry) => [entry, writeRoutine(recursion, entry, INLINED_SIZE, "")]);
  const routines = bodies.map(
    ([entry, body]) => `function r${entry}(fuel,sp){${unit.prologue}fuel|=0;sp|=0;${body}return fuel}`,
  );
  const start = unit.link<(fuel: number, depth: number, deepest: number) => number>(
    `var deepest=0;${routines.join("\n")}return function(fuel,sp,limit){deepest=limit;return r${head}(fuel,sp)}`,
  );
  const frameSize = Math.max(...[...graphs.keys()].map((entry) => frameOf(program, entry).length));
  const mostDepth = STACK_WORDS / (recursion.words + unit.views.length);

  function code(pc: number, fuel: number): number {
    const { depth, loop } = registers;
    const { frames } = runtime.memory;
    // No limit can be met within this many calls, so routines need not count toward any.
    const calls = Math.min(
      mostDepth,
      frameSize > 0 ? (frames.capacity - frames.used) / frameSize : Infinity,
      (LIMITS.openLoops - loop.count) / MOST_NODES - 1,
    );
    registers.fuel = fuel;
    if (depth === 0 || loop.depth >= depth || calls < 1) return pc;
    const left = start(fuel, depth, Math.min(LIMITS.gosubDepth, depth + Math.floor(calls) - 1));
    if (left === UNWOUND) return unwinding.replay();
    registers.fuel = left;
    return registers.returns[--registers.depth] as number;
  }
  return { code, overrun: MOST_NODES, coverage, entryCost: ENTRY_COST.fixed };
}
