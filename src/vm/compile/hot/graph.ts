// Builds the control-flow graph of a hot region from the profile. The call graph decides whether each call is inlined,
// made as a routine, or made as a jump that returns through a jump table.
import { instructionAt } from "../../../lowering/instructions.js";
import { getOrAdd, reachedFrom } from "../../../text/search.js";
import { frameOf } from "../generator/calls.js";
import { compileInstruction } from "../generator/instructions.js";
import { type Call, Fragment, type Transfer, transfersOf, type Unit } from "../unit.js";

/** What looking at a statement costs, in characters of code. */
const VISIT_COST = 16;
/** The most instructions that one try looks at, in search of calls. */
const MOST_SURVEYED = 3000;
/** With fewer locals than this and no loop, a call costs less within a loop's region than as one of JavaScript's. */
const LARGE_FRAME = 5;

/** The part of a subroutine or a procedure that has been run, less what it calls. */
interface Body {
  /** In characters of code. */
  readonly size: number;
  /** The entry that each of its calls goes to. */
  readonly calls: readonly number[];
  /** Whether it has much to save at a call: a loop, or many locals. */
  readonly isHeavy: boolean;
}

type Recursion = "none" | "light" | "heavy";

/** The calls that the profile has seen run, surveyed on demand for one attempt to compile hot code. */
export class CallGraph {
  private readonly fragments = new Map<number, Fragment>();
  private readonly bodies = new Map<number, Body>();
  private readonly recursions = new Map<number, Recursion>();
  private surveyed = 0;

  constructor(private readonly unit: Unit) {}

  fragmentAt(address: number): Fragment {
    const fragment = getOrAdd(this.fragments, address, () => compileInstruction(this.unit, address));
    this.unit.cost += VISIT_COST + fragment.parts.length;
    return fragment;
  }

  private survey(entry: number): Body {
    const { program, profile } = this.unit.context;
    const { hits } = profile;
    const addresses = new Set([entry]);
    const calls: number[] = [];
    let size = 0;
    let isHeavy = frameOf(program, entry).length >= LARGE_FRAME;
    for (const address of addresses) {
      if (!hits[address]) continue;
      if (++this.surveyed > MOST_SURVEYED) return { size: Infinity, calls, isHeavy };
      const fragment = this.fragmentAt(address);
      size += fragment.size;
      isHeavy ||= instructionAt(program, address).operation.kind === "for";
      for (const transfer of transfersOf(fragment)) {
        if (transfer.kind === "call" && hits[transfer.to]) calls.push(transfer.to);
        if ("to" in transfer) addresses.add(transfer.kind === "call" ? address + 1 : transfer.to);
      }
    }
    return { size, calls, isHeavy: isHeavy && calls.length > 0 };
  }

  private bodyAt(entry: number): Body {
    return getOrAdd(this.bodies, entry, () => this.survey(entry));
  }

  /** Classifies the recursion that a call of this entry starts, if it can lead to another call of the same entry. */
  private recursionAt(entry: number): Recursion {
    const known = this.recursions.get(entry);
    if (known) return known;
    const reached = reachedFrom(this.bodyAt(entry).calls, (callee) => this.bodyAt(callee).calls);
    this.unit.cost += reached.size;
    const weight = [...reached].some((callee) => this.bodyAt(callee).isHeavy) ? "heavy" : "light";
    const recursion = reached.has(entry) ? weight : "none";
    this.recursions.set(entry, recursion);
    return recursion;
  }

  /** Whether calls of this entry are best made as JavaScript's. Deep ones are not, since they would keep unwinding. */
  wantsRoutine(entry: number): boolean {
    return !this.unit.context.profile.goesDeep && this.recursionAt(entry) === "heavy";
  }

  /**
   * Returns the room that is left after inlining a subroutine and its callees, apart from routines. It is negative if
   * the subroutine recurses or does not fit.
   */
  roomAfterInlining(entry: number, room: number): number {
    const { size, calls } = this.bodyAt(entry);
    let left = this.recursionAt(entry) === "none" ? room - size : -1;
    for (const callee of calls)
      if (left >= 0 && !this.wantsRoutine(callee)) left = this.roomAfterInlining(callee, left);
    return left;
  }
}

/** A statement in a hot region. An inlined subroutine has its own nodes at each place that calls it. */
export interface Node {
  readonly address: number;
  /** How many inlined calls it is in. */
  readonly level: number;
  fragment: Fragment;
  /** The transfers that stay within the region. */
  readonly edges: Map<Transfer, Node>;
  /** The calls that a routine is to run. Each one's edge goes to where it returns. */
  readonly routineCalls: Set<Call>;
}

const newNode = (address: number, level: number, fragment: Fragment): Node => ({
  address,
  level,
  fragment,
  edges: new Map(),
  routineCalls: new Set(),
});

/**
 * Replaces a node's code with other code for the same instruction. Edges and calls are kept where the new code has the
 * same transfer.
 */
export function replaceFragment(node: Node, fragment: Fragment): void {
  const keyOf = (transfer: Transfer): string => ("to" in transfer ? transfer.kind + transfer.to : transfer.kind);
  const targets = new Map([...node.edges].map(([transfer, to]) => [keyOf(transfer), to]));
  const routineCalls = new Set([...node.routineCalls].map(keyOf));
  node.fragment = fragment;
  node.edges.clear();
  node.routineCalls.clear();
  for (const transfer of transfersOf(fragment)) {
    const to = targets.get(keyOf(transfer));
    if (to) node.edges.set(transfer, to);
    if (transfer.kind === "call" && routineCalls.has(keyOf(transfer))) node.routineCalls.add(transfer);
  }
}

export function predecessorsOf(nodes: readonly Node[]): Map<Node, Node[]> {
  const predecessors = new Map<Node, Node[]>(nodes.map((node) => [node, []]));
  for (const node of nodes) for (const next of node.edges.values()) predecessors.get(next)?.push(node);
  return predecessors;
}

export const coverageOf = (nodes: readonly Node[]): number => nodes.reduce((sum, { edges }) => sum + edges.size, 0);

/** The region's own level, or one inlined call. The GOSUB stack is still kept, so any node may leave the region. */
interface InlineScope {
  readonly level: number;
  readonly nodes: Map<number, Node>;
  readonly callees: Map<number, InlineScope>;
  readonly caller?: { readonly scope: InlineScope; readonly returnTo: number };
}

interface Destination {
  readonly scope: InlineScope;
  readonly address: number;
}

/**
 * The address of the jump table: a node that sends each RETURN back to its caller, for the calls that are not inlined.
 */
export const RETURN_TABLE = -1;

/** Shares of the region's size that one inlined subroutine may take: at first, and if the region then overflows. */
const INLINE_SHARES = { generous: 1 / 3, sparing: 1 / 40 };

/**
 * Nodes are limited as well as code, because the passes over a region recurse for each node, and some nodes have almost
 * no code.
 */
export const MOST_NODES = 600;

/** Gathers the statements around a loop's head that have been run, the most often run first. */
class GraphBuilder {
  readonly nodes: Node[] = [];
  overflowed = false;
  readonly returnTable: Node = newNode(RETURN_TABLE, 0, new Fragment());
  private readonly top: InlineScope = { level: 0, nodes: new Map(), callees: new Map() };
  /** The destinations still to be visited, with the most often run last. */
  private readonly frontier: (Destination & { readonly from?: Node; readonly transfer?: Transfer })[] = [];

  constructor(
    private readonly unit: Unit,
    private readonly callGraph: CallGraph,
    private readonly head: number,
    private readonly inlineSize: number,
  ) {}

  explore(regionSize: number): this {
    this.frontier.push({ scope: this.top, address: this.head });
    let room = regionSize;
    for (let next = this.frontier.pop(); next; next = this.frontier.pop()) {
      const { scope, address, from, transfer } = next;
      let node = scope.nodes.get(address);
      if (!node) {
        node = newNode(address, scope.level, this.callGraph.fragmentAt(address));
        const fits = node.fragment.size <= room && this.nodes.length < MOST_NODES;
        this.overflowed ||= !fits;
        if (!fits) continue;
        room -= node.fragment.size;
        scope.nodes.set(address, node);
        this.nodes.push(node);
        for (const exit of transfersOf(node.fragment)) this.follow(node, scope, exit);
      }
      if (transfer) from?.edges.set(transfer, node);
    }
    return this;
  }

  private connect(from: Node, transfer: Transfer, { scope, address }: Destination): void {
    const { frontier } = this;
    const { hits } = this.unit.context.profile;
    const count = hits[address];
    if (!count) return;
    const known = scope.nodes.get(address);
    if (known) {
      from.edges.set(transfer, known);
      return;
    }
    const cooler = frontier.findLastIndex((other) => (hits[other.address] ?? 0) < count);
    frontier.splice(cooler + 1, 0, { scope, address, from, transfer });
  }

  private follow(from: Node, scope: InlineScope, transfer: Transfer): void {
    if (transfer.kind === "goto") {
      // A jump to above the head belongs to an enclosing loop, which gets a region of its own.
      const escapes = scope === this.top && from.address >= this.head && transfer.to < this.head;
      if (!escapes || this.unit.kind === "routine") this.connect(from, transfer, { scope, address: transfer.to });
    } else if (transfer.kind === "call") this.followCall(from, scope, transfer);
    else if (transfer.kind === "return") {
      if (scope.caller) this.connect(from, transfer, { scope: scope.caller.scope, address: scope.caller.returnTo });
      else if (this.unit.kind === "loop") from.edges.set(transfer, this.returnTable);
    }
  }

  private followCall(from: Node, scope: InlineScope, call: Call): void {
    const { unit, callGraph } = this;
    if (!unit.context.profile.hits[call.to]) return;
    const isInRoutine = unit.kind === "routine";
    const needsRoutine =
      callGraph.wantsRoutine(call.to) || (isInRoutine && frameOf(unit.context.program, call.to).length > 0);
    if (!needsRoutine && callGraph.roomAfterInlining(call.to, this.inlineSize) >= 0) {
      this.connect(from, call, { scope: this.calleeScope(scope, from), address: call.to });
    } else if (needsRoutine || isInRoutine) {
      from.routineCalls.add(call);
      this.connect(from, call, { scope, address: from.address + 1 });
    } else {
      this.connect(from, call, { scope: this.top, address: call.to });
      this.addReturnPoint(from.address + 1);
    }
  }

  private calleeScope(scope: InlineScope, call: Node): InlineScope {
    const returnTo = call.address + 1;
    const callee = scope.callees.get(returnTo) ?? {
      level: scope.level + 1,
      nodes: new Map(),
      callees: new Map(),
      caller: { scope, returnTo },
    };
    scope.callees.set(returnTo, callee);
    return callee;
  }

  private addReturnPoint(to: number): void {
    const { fragment } = this.returnTable;
    if (transfersOf(fragment).some((known) => "to" in known && known.to === to)) return;
    const transfer: Transfer = { kind: "goto", to };
    fragment.parts.push(`if(pc===${to}){`, transfer, "}");
    this.connect(this.returnTable, transfer, { scope: this.top, address: to });
  }
}

/** Drops the nodes from which no path leads to an anchor, and the edges to them. */
function keepLeadingTo(anchors: readonly Node[], nodes: readonly Node[]): Node[] {
  const sources = predecessorsOf(nodes);
  const kept = new Set(anchors.flatMap((anchor) => sources.get(anchor) ?? []));
  for (const node of kept) for (const source of sources.get(node) ?? []) kept.add(source);
  for (const node of kept) for (const [transfer, next] of node.edges) if (!kept.has(next)) node.edges.delete(transfer);
  return nodes.filter((node) => kept.has(node));
}

function explore(unit: Unit, callGraph: CallGraph, head: number, size: number): GraphBuilder {
  const attempt = (inlineShare: number): GraphBuilder =>
    new GraphBuilder(unit, callGraph, head, size * inlineShare).explore(size);
  const generous = attempt(INLINE_SHARES.generous);
  return generous.overflowed ? attempt(INLINE_SHARES.sparing) : generous;
}

/** Builds the graph of the subroutine or procedure that starts at `entry`. The entry's node comes first. */
export const gatherRoutine = (unit: Unit, callGraph: CallGraph, entry: number, size: number): Node[] =>
  explore(unit, callGraph, entry, size).nodes;

/**
 * Builds the graph of the loop that starts at `head`, whose node comes first. It is empty if no path comes back to the
 * head.
 */
export function gatherLoop(unit: Unit, callGraph: CallGraph, head: number, size: number): Node[] {
  const { nodes, returnTable } = explore(unit, callGraph, head, size);
  const [first] = nodes;
  if (!first || !nodes.concat(returnTable).some(({ edges }) => [...edges.values()].includes(first))) return [];
  returnTable.fragment.parts.push({ kind: "leave" });
  const kept = keepLeadingTo(returnTable.edges.size > 0 ? [first, returnTable] : [first], [...nodes, returnTable]);
  return kept[0] === first ? kept : [];
}
