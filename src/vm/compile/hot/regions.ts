// Hot code: the optimising tier. Given the head of a busy loop or recursion and the profile, it returns a HotRegion,
// which is JavaScript with real loops and branches that V8 can optimise.
//
// graph.ts builds a control-flow graph of the instructions that have run, and inlines small subroutines. layout.ts
// writes that graph as structured code. This file wraps the result as a function. A loop's function keeps variables in
// virtual registers, which are JavaScript locals, and spills them to memory when it exits. A recursion becomes
// routines, which are described below.
//
// Any path outside the graph deoptimises: the region writes its state back, and plain code goes on from there.
import { instructionAt, targetOf } from "../../../lowering/instructions.js";
import { LIMITS } from "../../../text/limits.js";
import { isNumber } from "../../state/frames.js";
import { NO_LOOP } from "../../state/loops.js";
import { UNWOUND, Unwinding } from "../../state/registers.js";
import { CodeCache, MOST_APPENDED, type Text } from "../../state/strings.js";
import { frameOf } from "../generator/calls.js";
import { appendIn, charactersAmong, scannedAmong } from "../generator/idioms.js";
import { compileInstruction } from "../generator/instructions.js";
import { type Compiled, localsOf, SYNC, temporariesOf, type Unit } from "../unit.js";
import {
  CallGraph,
  coverageOf,
  gatherLoop,
  gatherRoutine,
  MOST_NODES,
  type Node,
  RETURN_TABLE,
  replaceFragment,
} from "./graph.js";
import { type CallingConvention, LAYOUT_LOCALS, Layout } from "./layout.js";

/** A loop or a recursion compiled for speed. It is entered only at its head, and looks at its fuel only now and then. */
export interface HotRegion {
  readonly code: Compiled;
  /** The most steps by which it can overrun its fuel. */
  readonly overrun: number;
  /** The number of edges that stay within the region. */
  readonly coverage: number;
  /** The fewest steps for which it is worth entering. */
  readonly entryCost: number;
}

/** In steps of plain code: what entering and leaving a region costs, and what each of its locals adds. */
const ENTRY_COST = { fixed: 2, perLocal: 1 / 4 };

/** The most registers that a region spills, in total over its calls of an embedder's words. */
const MOST_SPILLED = 200;

/** A region keeps copies of this many strings at most. */
const MOST_CACHES = 4;

const callsRoutines = (nodes: readonly Node[]): boolean => nodes.some(({ routineCalls }) => routineCalls.size > 0);

/**
 * A routine reads variables from memory, so the loop spills its registers before the call and loads them again after
 * it.
 */
function loopConvention(unit: Unit): CallingConvention {
  const { registers, runRoutine } = unit.context;
  const state = unit.constant(registers);
  return {
    leastFuel: "reserve",
    call(entry: number, _: number, leave: string): string {
      const run = `${state}.depth=sp;${state}.loop=loop;pc=${unit.constant(runRoutine)}(${entry},fuel);`;
      const resume = `${SYNC.load}fuel=${state}.fuel|0;loop=${state}.loop;`;
      return `${SYNC.store}${run}${resume}if(fuel<=0||${state}.depth!==sp-1){sp=${state}.depth|0;${leave}}sp=sp-1|0;`;
    },
  };
}

/**
 * Decides where the region keeps its variables. Single characters are held as numbers, unless a routine or an
 * embedder's word may set them. If an embedder's words would need too many spills, all variables stay in memory.
 */
function placeVariables(unit: Unit, nodes: readonly Node[]): void {
  const { program, runtime } = unit.context;
  const statements = nodes.filter(({ address }) => address !== RETURN_TABLE);
  const operations = statements.map(({ address }) => instructionAt(program, address).operation);
  const words = nodes.filter(({ fragment }) => fragment.callsEmbedder).length;
  if (words * localsOf(nodes.map(({ fragment }) => fragment)).size > MOST_SPILLED) unit.holdsVariables = false;
  else if (words === 0 && !callsRoutines(nodes)) {
    unit.characters = charactersAmong(operations, runtime.memory);
    for (const { variable } of operations.flatMap((operation) => appendIn(operation, unit.characters) ?? []))
      unit.buffers.set(variable, new Uint16Array(MOST_APPENDED));
    for (const variable of [...scannedAmong(operations)].slice(0, MOST_CACHES)) {
      const { length } = runtime.memory.strings[variable.slot] as Text;
      const isChanged = operations.some((operation) => targetOf(operation) === variable);
      // A short string that keeps changing would seldom be read often enough to repay its copy.
      if (unit.buffers.has(variable) || unit.characters.has(variable) || (isChanged && length < MOST_APPENDED))
        continue;
      unit.caches.set(variable, new CodeCache(Math.min(4 * length + MOST_APPENDED, LIMITS.stringLength)));
    }
  }
  if (unit.holdsVariables && unit.characters.size + unit.buffers.size + unit.caches.size === 0) return;
  for (const node of statements) replaceFragment(node, compileInstruction(unit, node.address));
}

/**
 * Compiles the loop that starts at `head` into about `size` characters of code at most.
 * Gives undefined if there is no such loop, or if the result would cover no more than `toBeat`.
 */
export function compileLoop(unit: Unit, head: number, size: number, toBeat: number): HotRegion | undefined {
  const nodes = gatherLoop(unit, new CallGraph(unit), head, size);
  const coverage = coverageOf(nodes);
  if (coverage <= toBeat) return undefined;
  placeVariables(unit, nodes);
  const body = new Layout(unit, nodes, loopConvention(unit)).write();
  const fragments = nodes.map(({ fragment }) => fragment);
  return {
    code: unit.build(body, fragments, LAYOUT_LOCALS),
    overrun: nodes.length + (callsRoutines(nodes) ? MOST_NODES : 0),
    coverage,
    entryCost: ENTRY_COST.fixed + Math.floor(ENTRY_COST.perLocal * localsOf(fragments).size),
  };
}

// A routine is a subroutine or a procedure as a JavaScript function, so that a recursion is one of JavaScript's. It
// takes the fuel and the depth, and gives the fuel that is left, or UNWOUND. Only a recursive procedure's numbers are
// in locals: every other variable stays in memory.

/**
 * The words of JavaScript's stack that routines may take, which is a quarter of Node's. A deeper call deoptimises, and
 * starts again from the machine.
 */
const STACK_WORDS = 30_000;
/** The words of stack that a call takes, besides its locals and temporaries. */
const CALL_WORDS = LAYOUT_LOCALS.length + 30;
/** The most characters of code for a whole recursion, as a multiple of those for one function. */
const RECURSION_SHARE = 4;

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

function writeRoutine(unit: Unit, nodes: readonly Node[], convention: CallingConvention, unwinding: string): string {
  const entry = (nodes[0] as Node).address;
  const body = new Layout(unit, nodes, convention).write();
  const frame = frameOf(unit.context.program, entry);
  const locals = frame.filter(isNumber).map(({ slot }) => `n${slot}`);
  // At its entry, a procedure has not yet taken its frame.
  const taken = `${unit.constant([frame, []])}[+(pc===${entry}&&sp===base)]`;
  const temporaries = temporariesOf(nodes.map(({ fragment }) => fragment));
  const scratch = ["pc", "at", ...locals, ...temporaries, ...LAYOUT_LOCALS];
  return `function r${entry}(fuel,sp){
    let loop=${unit.constant(NO_LOOP)},${scratch.map((name) => `${name}=0`)};
    fuel|=0;const base=sp|=0;
    try{${body}}catch(e){pc=${unwinding}.fail(e,${unit.placeCode})}
    return ${unwinding}.capture(pc,fuel,sp,loop,${taken},[${locals}]);
  }`;
}

/** Compiles the recursion that a call of `head` starts. Gives undefined if there is none, or it covers no more than `toBeat`. */
export function compileRecursion(unit: Unit, head: number, size: number, toBeat: number): HotRegion | undefined {
  const { program, registers, runtime } = unit.context;
  const graphs = gatherRecursion(unit, new CallGraph(unit), head, size);
  const coverage = coverageOf([...graphs.values()].flat());
  if (!graphs.has(head) || coverage <= toBeat) return undefined;

  const unwinding = new Unwinding(registers, runtime.memory);
  const convention: CallingConvention = {
    leastFuel: "0",
    finish: "return fuel;",
    call: (entry: number, returnTo: number, leave: string): string =>
      graphs.has(entry)
        ? `fuel=r${entry}(fuel,sp)|0;sp=sp-1|0;if(fuel<=0){pc=${returnTo};${leave}}`
        : `pc=${entry};${leave}`,
  };
  const routines = [...graphs.values()].map((nodes) => writeRoutine(unit, nodes, convention, unit.constant(unwinding)));
  const start = unit.link<(fuel: number, depth: number, deepest: number) => number>(
    `const ${unit.memoryNames};let deepest=0;${routines.join("\n")}
    return function(fuel,sp,limit){deepest=limit;return r${head}(fuel,sp)}`,
  );
  const frameSize = Math.max(...[...graphs.keys()].map((entry) => frameOf(program, entry).length));
  const temporaries = temporariesOf([...graphs.values()].flat().map(({ fragment }) => fragment));
  const mostDepth = STACK_WORDS / (CALL_WORDS + frameSize + temporaries.length);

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
