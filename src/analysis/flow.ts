// Static analysis. It takes a program's instructions and answers questions about them without running them, for the
// loader, `check`, `renumber`, `translate` and `fmt`.
//
// This file builds the control-flow graph. `Flow` follows every path that might be taken, so it can say that something
// never happens. `RealPaths` follows only the likely ones, so it can say that something does. A computed jump gets an
// edge to each line whose number its expression could have.
//
// - exits.ts says where control can go from one instruction.
// - value-sets.ts finds the values that an expression can have, and references.ts finds the lines with those numbers.
// - variable-uses.ts finds where variables are read and set.
// - faulty-lines.ts guesses what the lines with faults were meant to do.
// - fingerprint.ts verifies that a rewritten text has the same instructions as its original.

import { instructionAt, type Program, procedureAt } from "../lowering/instructions.js";
import { Graph } from "../resolver/graph.js";
import type { Procedure } from "../resolver/symbols.js";
import { addTo, countWhile, getOrAdd } from "../text/search.js";
import { certainTargetOf, exitsOf, hasEffect, plainPathsFrom } from "./exits.js";
import { FaultyLines } from "./faulty-lines.js";
import { countOf, FEW_VALUES, firstOf, type Reach, References } from "./references.js";
import { keyOf, sizeOf } from "./value-sets.js";

/** A segment tree over a list of nodes. It lets a node lead to any stretch of the list by a few edges. */
export class RangeNodes {
  private readonly base: number;

  constructor(
    private readonly graph: Graph,
    private readonly leaves: readonly number[],
  ) {
    this.base = graph.addNodes(leaves.length);
    for (let slot = 2; slot < 2 * leaves.length; slot++) graph.addEdge(this.nodeAt(slot >> 1), this.nodeAt(slot));
  }

  /** The children of a slot are at twice its number and the next. The leaves fill the upper half. */
  private nodeAt(slot: number): number {
    return slot < this.leaves.length ? this.base + slot : (this.leaves[slot - this.leaves.length] as number);
  }

  /** Makes `from` lead to the leaves from `start` up to, but not including, `end`. */
  connect(from: number, start: number, end: number): void {
    const { length } = this.leaves;
    for (let low = start + length, high = end + length; low < high; low >>= 1, high >>= 1) {
      if (low & 1) this.graph.addEdge(from, this.nodeAt(low++));
      if (high & 1) this.graph.addEdge(from, this.nodeAt(--high));
    }
  }
}

type Owner = Procedure | undefined;

/** Makes the function that adds a computed jump's edges to a graph of addresses. None enters or leaves a procedure. */
function jumpConnector(program: Program, graph: Graph): (from: number, reach: Reach, owner: Owner) => void {
  const addressOf = (number: number): number => program.addresses.get(number) as number;
  const divided = new Map<Reach["series"], Map<Owner, number[]>>();
  const ranges = new Map<number[], RangeNodes>();

  function divideByOwner(series: Reach["series"]): Map<Owner, number[]> {
    const byOwner = new Map<Owner, number[]>();
    for (const number of series) addTo(byOwner, procedureAt(program, addressOf(number)), number);
    return byOwner;
  }

  return (from, reach, owner) => {
    const { series, start, end } = reach;
    if (countOf(reach) <= FEW_VALUES) {
      for (const to of firstOf(reach, FEW_VALUES).map(addressOf))
        if (procedureAt(program, to) === owner) graph.addEdge(from, to);
      return;
    }
    const owned = getOrAdd(divided, series, () => divideByOwner(series)).get(owner);
    if (!owned) return;
    const indexOf = (position: number): number =>
      countWhile(owned, (number) => number < (series[position] ?? Infinity));
    getOrAdd(ranges, owned, () => new RangeNodes(graph, owned.map(addressOf))).connect(
      from,
      indexOf(start),
      indexOf(end),
    );
  };
}

function reversed(graph: Graph): Graph {
  const backwards = new Graph(graph.size);
  for (let node = 0; node < graph.size; node++) for (const to of graph.targetsOf(node)) backwards.addEdge(to, node);
  return backwards;
}

/** Gives each component that node 0 leads to the most `weighted` components on any path to it, itself included. */
function depthsOf(graph: Graph, componentOf: (node: number) => number, weighted: Set<number>): Map<number, number> {
  const depths = new Map([[componentOf(0), Number(weighted.has(componentOf(0)))]]);
  const nodes = Int32Array.from({ length: graph.size }, (_, node) => node);
  for (const node of nodes.sort((a, b) => componentOf(b) - componentOf(a))) {
    const depth = depths.get(componentOf(node));
    if (depth === undefined) continue;
    for (const target of graph.targetsOf(node)) {
      const to = componentOf(target);
      if (to !== componentOf(node)) depths.set(to, Math.max(depths.get(to) ?? 0, depth + Number(weighted.has(to))));
    }
  }
  return depths;
}

const returnsIn = ({ instructions }: Program): number[] =>
  instructions.flatMap(({ operation }, address) => (operation.kind === "return" ? address : []));

/** A GOSUB, an ON that calls, or a call of a procedure. */
interface Call {
  /** The node between the call's address and the lines that it calls. */
  readonly node: number;
  /** A key that is equal for calls with the same targets. */
  readonly callee: string;
}

/** A control-flow graph. Its first nodes are the addresses of the instructions, by which `calls` is keyed. */
interface FlowGraph {
  readonly graph: Graph;
  readonly calls: ReadonlyMap<number, Call>;
  /** The nodes that lead on from jumps with too many values to tell where they go. */
  readonly guesses: ReadonlySet<number>;
}

/** Builds the graph from the calls, the computed jumps, and the addresses that `nextOf` gives for each instruction. */
function flowGraphOf(program: Program, nextOf: (address: number) => readonly number[]): FlowGraph {
  const { instructions, addresses, listing } = program;
  const graph = new Graph(instructions.length);
  const [calls, guesses] = [new Map<number, Call>(), new Set<number>()];
  const [references, connect] = [new References(program), jumpConnector(program, graph)];
  const lastCode = instructions.findLastIndex(hasEffect);
  const branchFrom = (from: number): number => {
    const node = graph.addNodes(1);
    graph.addEdge(from, node);
    return node;
  };
  instructions.forEach(({ operation }, address) => {
    const { calls: called, computed } = exitsOf(operation, address);
    const lines = computed && references.targetsOf(computed.line);
    for (const to of nextOf(address)) graph.addEdge(address, to);
    const node = called || computed?.isCall ? branchFrom(address) : address;
    if (node !== address) calls.set(address, { node, callee: lines ? `=${keyOf(lines.values)}` : String(called) });
    for (const to of called ?? []) graph.addEdge(node, to);
    if (!lines) return;
    const isGuess = sizeOf(lines.values) > FEW_VALUES;
    const from = isGuess ? branchFrom(node) : node;
    if (isGuess) guesses.add(from);
    // Nothing suggests that such a jump is meant for the comments at the end.
    const isMeant = (number: number): boolean =>
      !isGuess || !listing.numbered || (addresses.get(number) as number) <= lastCode;
    const end = Math.min(lines.reach.end, countWhile(lines.reach.series, isMeant));
    connect(from, { ...lines.reach, end }, procedureAt(program, address));
  });
  return { graph, calls, guesses };
}

interface NestedCall {
  readonly address: number;
  /** The most calls that can be open once this one is made, a recursion counting as one, or 0 if no run makes it. */
  readonly depth: number;
  readonly isRecursive: boolean;
}

/** The paths that a run is likely to take: none that a constant rules out, or past a GOSUB that never returns. */
export class RealPaths {
  private readonly paths: FlowGraph;
  /** The nodes that lead to a RETURN. A GOSUB does only if both its subroutine and what follows it do. */
  private readonly returning: Set<number>;

  constructor(private readonly program: Program) {
    this.paths = flowGraphOf(program, (address) => plainPathsFrom(program, address));
    this.returning = new Set(returnsIn(program));
    const backwards = reversed(this.paths.graph);
    for (const node of this.returning) {
      for (const from of backwards.targetsOf(node)) {
        const call = this.paths.calls.get(from);
        if (!call || (this.returning.has(call.node) && this.returning.has(from + 1))) this.returning.add(from);
      }
    }
  }

  private taken(followsGuesses: boolean): Graph {
    const { graph, calls, guesses } = this.paths;
    const taken = new Graph(graph.size);
    for (let node = 0; node < taken.size; node++) {
      const call = calls.get(node);
      if (call && !this.returning.has(call.node)) taken.addEdge(node, call.node);
      else if (followsGuesses || !guesses.has(node)) for (const to of graph.targetsOf(node)) taken.addEdge(node, to);
    }
    return taken;
  }

  passesLastLine(): boolean {
    return this.taken(true).reachableFrom([0])(this.program.instructions.length - 1);
  }

  /** Lists every GOSUB in order. A jump that could go almost anywhere is not followed, since it would invent chains. */
  nestedCalls(): NestedCall[] {
    const { calls } = this.paths;
    if (calls.size === 0) return [];
    const graph = this.taken(false);
    const components = graph.components();
    const componentOf = (node: number): number => components[node] as number;
    const depths = depthsOf(graph, componentOf, new Set([...calls.values()].map(({ node }) => componentOf(node))));
    return [...calls].map(([address, { node }]) => {
      const depth = depths.get(componentOf(node)) ?? 0;
      return { address, depth, isRecursive: depth > 0 && componentOf(node) === componentOf(address) };
    });
  }
}

/** Where control can go in a program, judged from its text. */
export class Flow {
  readonly faulty: FaultyLines;
  private knownPaths: FlowGraph | undefined;

  constructor(private readonly program: Program) {
    this.faulty = new FaultyLines(program);
  }

  private get paths(): FlowGraph {
    this.knownPaths ??= flowGraphOf(this.program, (address) => {
      const instruction = instructionAt(this.program, address);
      const { operation } = instruction;
      return operation.kind === "fault" ? this.faulty.exitsOf(instruction, address) : exitsOf(operation, address).next;
    });
    return this.knownPaths;
  }

  /** Tells which addresses a run could reach, if every procedure were called. */
  reachable(): (address: number) => boolean {
    return this.paths.graph.reachableFrom([0, ...this.program.procedureBodies.map(({ start }) => start)]);
  }

  /** Whether a run can reach the address with no call open, and in no other way. */
  isOnlyInMainRoutine(address: number): boolean {
    const { graph, calls } = this.paths;
    const callNodes = new Set([...calls.values()].map(({ node }) => node));
    const inMain = graph.reachableFrom([0], (node) => callNodes.has(node));
    return inMain(address) && !graph.reachableFrom([...callNodes])(address);
  }

  /** Finds the address of a recursive call: the first one to the earliest-called subroutine that recurses. */
  recursiveCall(): number | undefined {
    const { graph, calls } = this.paths;
    const components = graph.components();
    const recursive = [...calls].filter(([address, { node }]) => components[address] === components[node]);
    const callees = new Set(recursive.map(([, { callee }]) => callee));
    const first = [...calls.values()].find(({ callee }) => callees.has(callee));
    return recursive.find(([, { callee }]) => callee === first?.callee)?.[0];
  }

  /** Finds the RETURNs that a run can reach with no GOSUB open. Computed jumps are not followed. */
  returnsWithoutCall(): number[] {
    const { instructions } = this.program;
    const returns = returnsIn(this.program);
    if (returns.length === 0) return [];
    const forwards = new Graph(instructions.length);
    for (const address of instructions.keys()) {
      for (const target of plainPathsFrom(this.program, address)) forwards.addEdge(address, target);
    }
    const procedureEnds = this.program.procedureBodies.map(({ end }) => end - 1);
    const leadsToReturn = reversed(forwards).reachableFrom([...returns, ...procedureEnds]);
    const neverComesBack = (address: number): boolean => {
      const { operation } = instructionAt(this.program, address);
      if (operation.kind === "gosub" || operation.kind === "call") return !leadsToReturn(operation.to);
      const targets = operation.kind === "jump" && operation.isCall ? certainTargetOf(this.program, operation) : [];
      return !targets.every(leadsToReturn);
    };
    return returns.filter(forwards.reachableFrom([0], neverComesBack));
  }
}
