// Hot code: the optimising tier. Given the head of a busy loop or recursion and the profile, it returns a HotRegion,
// which is JavaScript with real loops and branches that V8 can optimise.
//
// graph.ts builds a control-flow graph of the instructions that have run, and inlines small subroutines. layout.ts
// writes that graph as structured code. This file wraps the result as a function. A loop's function keeps variables in
// virtual registers, which are JavaScript locals, and spills them to memory when it exits. routines.ts does the same for
// a recursion.
//
// Any path outside the graph deoptimises: the region writes its state back, and plain code goes on from there.
import { instructionAt, targetOf } from "../../../lowering/instructions.js";
import { LIMITS } from "../../../text/limits.js";
import { CodeCache, MOST_APPENDED, SHORT, type Text } from "../../state/strings.js";
import { appendIn, charactersAmong, scannedAmong } from "../generator/idioms.js";
import { compileInstruction } from "../generator/instructions.js";
import { type Compiled, localsOf, SYNC, type Unit } from "../unit.js";
import { CallGraph, coverageOf, gatherLoop, MOST_NODES, type Node, RETURN_TABLE, replaceFragment } from "./graph.js";
import { type CallingConvention, Layout } from "./layout.js";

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
export const ENTRY_COST = { fixed: 2, perLocal: 1 / 4 };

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
  return {
    leastFuel: "reserve",
    call(entry: number, _: number, leave: string): string {
      const run = `registers.depth=sp;registers.loop=loop;pc=${unit.constant(unit.context.runRoutine)}(${entry},fuel);`;
      const resume = `${SYNC.load}fuel=registers.fuel|0;loop=registers.loop;`;
      return `${SYNC.store}${run}${resume}if(fuel<=0||registers.depth!==sp-1){sp=registers.depth|0;${leave}}sp=sp-1|0;`;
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
      if (unit.buffers.has(variable) || unit.characters.has(variable) || (isChanged && length < SHORT)) continue;
      unit.caches.set(variable, new CodeCache(Math.min(4 * length + SHORT, LIMITS.stringLength)));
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
  const { body, tail } = new Layout(unit, nodes, loopConvention(unit)).write();
  const fragments = nodes.map(({ fragment }) => fragment);
  return {
    code: unit.build(body, fragments, tail),
    overrun: nodes.length + (callsRoutines(nodes) ? MOST_NODES : 0),
    coverage,
    entryCost: ENTRY_COST.fixed + Math.floor(ENTRY_COST.perLocal * localsOf(fragments).size),
  };
}
