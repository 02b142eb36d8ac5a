// Writes a hot region's graph as structured JavaScript. `findStructure` finds its loops and dominators, `LoopPlan`
// decides which FOR loops stay in registers, and `Layout` writes the code.
import { NOWHERE, type Operation } from "../../../lowering/instructions.js";
import { addTo } from "../../../text/search.js";
import { closeCall, popReturn } from "../generator/calls.js";
import {
  areSameLoops,
  canHold,
  type Held,
  heldAfter,
  heldLoopLocals,
  holdInnermostLoop,
  indexWithin,
  spillLoops,
} from "../generator/held-loops.js";
import { compileInstruction } from "../generator/instructions.js";
import type { Call, Transfer, Unit } from "../unit.js";
import { type Node, predecessorsOf, RETURN_TABLE, replaceFragment } from "./graph.js";

/**
 * How a graph maps onto nested loops and blocks, after Ramsey's "Beyond Relooper" (2022). A jump into
 * the middle of a loop has no such form, so its target becomes a root, which is reached by a `switch`.
 */
interface Structure {
  readonly roots: readonly Node[];
  /** Each node's position in reverse postorder. An edge to an earlier or the same position is a loop's way back. */
  readonly order: ReadonlyMap<Node, number>;
  /** Each node's immediate dominator. A root has none. */
  readonly parent: ReadonlyMap<Node, Node>;
  readonly predecessors: ReadonlyMap<Node, readonly Node[]>;
}

function reversePostorder(roots: ReadonlySet<Node>): Node[] {
  const seen = new Set(roots);
  const finished: Node[] = [];
  const visit = (node: Node): void => {
    for (const next of node.edges.values()) {
      if (seen.has(next)) continue;
      seen.add(next);
      visit(next);
    }
    finished.push(node);
  };
  for (const root of roots) visit(root);
  return finished.reverse();
}

function dominates({ parent }: Structure, ancestor: Node, node: Node): boolean {
  let current: Node | undefined = node;
  while (current && current !== ancestor) current = parent.get(current);
  return current === ancestor;
}

function goesBack({ order }: Structure, from: Node, to: Node): boolean {
  return (order.get(to) ?? 0) <= (order.get(from) ?? 0);
}

/**
 * Finds the dominators as if every back edge closed a natural loop. It also returns the nodes for which that is false,
 * or that two roots share.
 */
function attempt(roots: ReadonlySet<Node>): { structure: Structure; irreducible: Node[] } {
  const nodes = reversePostorder(roots);
  const predecessors = predecessorsOf(nodes);
  const parent = new Map<Node, Node>();
  const structure = {
    roots: [...roots],
    order: new Map(nodes.map((node, index) => [node, index])),
    parent,
    predecessors,
  };
  const inner = nodes.filter((node) => !roots.has(node));
  for (const node of inner) {
    const forward = predecessors.get(node)?.filter((from) => !goesBack(structure, from, node)) ?? [];
    let common = forward[0];
    for (const from of forward) while (common && !dominates(structure, common, from)) common = parent.get(common);
    if (common) parent.set(node, common);
  }
  const isEnteredSideways = (node: Node): boolean =>
    predecessors.get(node)?.some((from) => goesBack(structure, from, node) && !dominates(structure, node, from)) ??
    false;
  return { structure, irreducible: inner.filter((node) => !parent.has(node) || isEnteredSideways(node)) };
}

function findStructure(entry: Node): Structure {
  const roots = new Set([entry]);
  for (;;) {
    const { structure, irreducible } = attempt(roots);
    if (irreducible.length === 0) return structure;
    for (const node of irreducible) roots.add(node);
  }
}

/** A data-flow analysis that decides which FOR loops a hot region holds in registers at each of its nodes. */
class LoopPlan {
  private held = new Map<Node, Held>();
  /** The nodes at which nothing can be held, as where paths with different loops meet. */
  private readonly spillPoints = new Set<Node>();

  /** This also recompiles each FOR and NEXT to suit the loops that are held there. */
  constructor(
    private readonly unit: Unit,
    private readonly head: Node,
  ) {
    for (let conflict = this.propagate(); conflict; conflict = this.propagate()) this.spillPoints.add(conflict);
    for (const [node, held] of this.held) this.rewrite(node, held);
  }

  heldAt(node: Node): Held {
    return this.held.get(node);
  }

  heldAfter(node: Node, transfer: Transfer): Held {
    const operation = this.operationAt(node);
    return operation && heldAfter(operation, node.address, { held: this.heldAt(node), level: node.level }, transfer);
  }

  private operationAt({ address }: Node): Operation | undefined {
    return this.unit.context.program.instructions[address]?.operation;
  }

  /** A region that starts the body of the innermost open loop takes that loop over. */
  private heldAtEntry(): Held {
    const { program, registers } = this.unit.context;
    const address = this.head.address - 1;
    const start = program.instructions[address]?.operation;
    const isOpen =
      this.unit.kind === "loop" &&
      registers.loop.body === this.head.address &&
      registers.loop.depth === registers.depth;
    return isOpen && start?.kind === "for" && start.counter.kind === "variable"
      ? { outer: undefined, address, start, level: 0, index: 0 }
      : undefined;
  }

  /**
   * Propagates the held loops along every edge from the head. It stops at the first new node that can hold none, and
   * returns it.
   */
  private propagate(): Node | undefined {
    const { spillPoints, head } = this;
    this.held = new Map([[head, spillPoints.has(head) ? undefined : this.heldAtEntry()]]);
    for (const [node, held] of this.held) {
      this.unit.cost += node.edges.size;
      const operation = this.operationAt(node);
      if (held && !(operation && canHold(operation, { held, level: node.level }))) return node;
      for (const [transfer, to] of node.edges) {
        // A held loop's NEXT goes round to no other loop's body.
        const body =
          operation?.kind === "next" && held
            ? (this.heldAfter(node, { kind: "goto", to: NOWHERE })?.address ?? 0) + 1
            : undefined;
        if (body !== undefined && to.address !== body && to.address !== node.address + 1) continue;
        const arriving = spillPoints.has(to) ? undefined : this.heldAfter(node, transfer);
        const isRealCall = transfer.kind === "call" && to.level <= node.level && this.unit.kind === "loop";
        if ((isRealCall && arriving) || (this.held.has(to) && !areSameLoops(this.held.get(to), arriving))) return to;
        if (!this.held.has(to)) this.held.set(to, arriving);
      }
    }
    return undefined;
  }

  private rewrite(node: Node, held: Held): void {
    const kind = this.operationAt(node)?.kind;
    if (kind !== "for" && !(held && (kind === "next" || kind === "close"))) return;
    replaceFragment(node, compileInstruction(this.unit, node.address, { held, level: node.level }));
  }
}

/** The code in which a loop's function and a routine differ. */
export interface CallingConvention {
  /** The function returns when it reaches its head with no more than this fuel. */
  readonly leastFuel: string;
  /** Runs the routine at `entry`, whose return address has been pushed, and pops that. It may `leave` instead. */
  call(entry: number, returnTo: number, leave: string): string;
  /** The code that returns from a routine. A loop's function has none. */
  readonly finish?: string;
  /** Keeps the labels of an inlined routine apart from its caller's. */
  readonly labelPrefix?: string;
}

/** What is left to do as a region is left: the loops to spill, and the steps to charge. */
interface Exit {
  readonly held: Held;
  readonly steps: number;
}

const charge = (steps: number): string => (steps > 0 ? `fuel=fuel-${steps}|0;` : "");

/** Writes a graph as real loops and branches. `steps` counts the statements since fuel was last charged. */
export class Layout {
  private readonly loops: LoopPlan;
  private readonly structure: Structure;
  private readonly children = new Map<Node, Node[]>();
  private readonly exits: Exit[] = [{ held: undefined, steps: 0 }];
  private readonly inlinesLoops: boolean;

  /** The nodes are those of `gatherLoop` or `gatherRoutine`. Those of FOR and NEXT are given new fragments. */
  constructor(
    private readonly unit: Unit,
    nodes: readonly Node[],
    private readonly convention: CallingConvention,
  ) {
    const { instructions } = unit.context.program;
    this.loops = new LoopPlan(unit, nodes[0] as Node);
    this.structure = findStructure(nodes[0] as Node);
    this.inlinesLoops = nodes.some(
      ({ level, address }) => level > 0 && instructions[address]?.operation.kind === "for",
    );
    for (const [node, parent] of this.structure.parent) addTo(this.children, parent, node);
  }

  /** Gives the code, and the tail that must run once that has been left or has thrown. */
  write(): { body: string; tail: string } {
    const { roots } = this.structure;
    const trees = roots.map((root) => this.tree(root, 0));
    const cases = trees.map((tree, index) => `case ${index}:${tree}\n`).join("");
    const code = roots.length > 1 ? `${this.label("dispatch")}:for(;;)switch(root){${cases}}` : trees[0];
    const entered = this.loops.heldAt(roots[0] as Node);
    const exit = `${this.unit.constant(this.exits)}[exit]`;
    const most = Math.max(...this.exits.map(({ held }) => indexWithin(held)));
    return {
      body: `${entered ? holdInnermostLoop(entered, this.unit.context.registers.loop) : ""}${this.label("region")}:{${code}}`,
      tail: `fuel=fuel-${exit}.steps|0;${spillLoops(this.unit, `${exit}.held`, most)}`,
    };
  }

  private setExit(held: Held, steps: number): string {
    const known = this.exits.findIndex((exit) => exit.held === held && exit.steps === steps);
    return `exit=${known >= 0 ? known : this.exits.push({ held, steps }) - 1};`;
  }

  /**
   * Writes an exit from the region. It only assigns constants, because V8 discards its optimised code on meeting a sum
   * or a call that it has never seen run.
   */
  private leave(held: Held, steps = 0): string {
    return `${this.setExit(held, steps)}break ${this.label("region")};`;
  }

  private label(name: string, node?: Node): string {
    return `${this.convention.labelPrefix ?? ""}${name}${node ? this.structure.order.get(node) : ""}`;
  }

  private predecessors(node: Node): readonly Node[] {
    return this.structure.predecessors.get(node) ?? [];
  }

  private isLoopHead(node: Node): boolean {
    return this.predecessors(node).some((from) => dominates(this.structure, node, from));
  }

  private isJoin(node: Node): boolean {
    return this.predecessors(node).filter((from) => !goesBack(this.structure, from, node)).length > 1;
  }

  /** The node and all that it dominates. Each join comes after a block that its predecessors break out of. */
  private tree(node: Node, uncharged: number): string {
    const loops = this.isLoopHead(node);
    const steps = (loops ? 0 : uncharged) + Number(node.fragment.isStep);
    let code = node.fragment.parts
      .map((part) => (typeof part === "string" ? part : this.transfer(node, part, steps)))
      .join("");
    if (node.fragment.mayThrow) code = this.setExit(this.loops.heldAt(node), steps) + code;
    for (const join of this.children.get(node)?.filter((child) => this.isJoin(child)) ?? []) {
      code = `${this.label("block", join)}:{${code}}\n${this.tree(join, 0)}`;
    }
    const least = node === this.structure.roots[0] ? this.convention.leastFuel : "0";
    const check = `if(fuel<=${least}){${node.address === RETURN_TABLE ? "" : `pc=${node.address};`}${this.leave(this.loops.heldAt(node))}}`;
    if (loops) return `${charge(uncharged)}${this.label("round", node)}:for(;;){${check}${code}}`;
    return this.structure.roots.includes(node) ? check + code : code;
  }

  private transfer(from: Node, transfer: Transfer, steps: number): string {
    const held = this.loops.heldAfter(from, transfer);
    if (transfer.kind === "bailout")
      return `pc=${from.address};${this.leave(held, steps - Number(from.fragment.isStep))}`;
    const to = from.edges.get(transfer);
    if (transfer.kind === "call" && from.routineCalls.has(transfer)) return this.callRoutine(from, transfer, steps);
    const { finish } = this.convention;
    if (transfer.kind === "return" && from.level === 0 && finish) return charge(steps) + finish;
    const isInlined = to && to.level < from.level;
    const pop = transfer.kind !== "return" ? "" : isInlined ? closeCall(this.inlinesLoops) : popReturn(this.unit);
    if (!to) return `${"to" in transfer ? `pc=${transfer.to};` : pop}${this.leave(held, steps)}`;
    return pop + this.spillBefore(from, held, to) + this.edge(from, to, steps);
  }

  /**
   * Spills the loops that `to` cannot hold. The registers of loops that have gone are cleared, or V8 would keep their
   * values alive.
   */
  private spillBefore(from: Node, held: Held, to: Node): string {
    const kept = this.loops.heldAt(to);
    const spill = kept || !held ? "" : spillLoops(this.unit, this.unit.constant(held), indexWithin(held));
    const gone = heldLoopLocals(indexWithin(kept), Math.max(...[this.loops.heldAt(from), held].map(indexWithin)));
    return spill + (gone.length > 0 ? `${gone.join("=")}=0;` : "");
  }

  /** The call's edge, if it has one, goes to the node that it returns to. */
  private callRoutine(from: Node, call: Call, steps: number): string {
    const to = from.edges.get(call);
    const held = this.loops.heldAt(from);
    if (!to) return `pc=${call.to};${this.leave(held, steps)}`;
    const code = this.convention.call(call.to, to.address, this.leave(this.loops.heldAt(to)));
    return this.spillBefore(from, held, to) + charge(steps) + code + this.edge(from, to, 0);
  }

  private edge(from: Node, to: Node, steps: number): string {
    if (dominates(this.structure, to, from)) return `${charge(steps)}continue ${this.label("round", to)};`;
    const root = this.structure.roots.indexOf(to);
    if (root >= 0) return `${charge(steps)}root=${root};continue ${this.label("dispatch")};`;
    return this.isJoin(to) ? `${charge(steps)}break ${this.label("block", to)};` : this.tree(to, steps);
  }
}
