import { exitsOf } from "../../analysis/exits.js";
import { countOf, FEW_VALUES, firstOf, References } from "../../analysis/references.js";
import { keyOf, sizeOf } from "../../analysis/value-sets.js";
import { type HistoricDialect, wholeNumbersOf } from "../../language/dialect.js";
import {
  type LoopStart,
  NOWHERE,
  type OperationOf,
  type Program,
  procedureAt,
  type Target,
} from "../../lowering/instructions.js";

/** The lines that a computed jump can reach. Jumps that reach the same lines share one such record. */
interface JumpTargets {
  /** A number above all addresses. It is both a node of the flow and the label of the tests that pick a line. */
  readonly node: number;
  /** Whether the jump may have so many values that most of these lines are not meant. */
  readonly isWide: boolean;
  readonly isRestore: boolean;
  readonly lines: readonly { readonly number: number; readonly address: number }[];
}

/** Each target costs a line of the listing, so there may be only this many targets for each line of the source. */
const MOST_GROWTH = 4;

/** The addresses of FORs in rising order, perhaps after some of the negative marks below. */
type LoopSet = readonly number[];

/** These mark that no loop is open: BOTTOM in the main program or a procedure, and SUBROUTINE within a GOSUB. */
const [BOTTOM, SUBROUTINE] = [-1, -2];
/** This marks that there are too many loops to follow. */
const UNKNOWN = -3;
const MOST_FOLLOWED = 64;

function union(sets: readonly LoopSet[]): LoopSet {
  const all = new Set(sets.flat());
  return all.has(UNKNOWN) || all.size > MOST_FOLLOWED ? [UNKNOWN] : [...all].sort((a, b) => a - b);
}

const isSame = (a: LoopSet, b: LoopSet | undefined): boolean =>
  a.length === b?.length && a.every((loop, index) => loop === b[index]);

/** Which instructions a run can reach, and which FOR loops may be open at each, since a jump can leave one open. */
export class Reachability {
  /** The targets of every computed jump and RESTORE that is reached, in the order of their nodes. */
  readonly jumpTargets: JumpTargets[] = [];
  private readonly targetsByKey = new Map<string, JumpTargets>();
  private readonly references: References;
  /** How many more targets the listing has room for. */
  private room: number;
  /** For each node that is reached: the loops that may be the innermost. */
  private readonly innermost = new Map<number, LoopSet>();
  /** For each FOR: the loops that may lie just outside it. */
  private readonly outside = new Map<number, LoopSet>();
  private readonly pending = new Set<number>();
  private isSettled = false;

  constructor(
    private readonly program: Program,
    private readonly target: HistoricDialect,
  ) {
    this.references = new References(program);
    this.room = Math.min(MOST_GROWTH * program.addresses.size, target.syntax.lineNumbers.max);
    this.flow(0, [BOTTOM]);
    while (!this.isSettled) {
      this.isSettled = true;
      for (const node of this.innermost.keys()) this.pending.add(node);
      for (const node of this.pending) {
        this.pending.delete(node);
        this.leave(node, this.innermost.get(node) as LoopSet);
      }
    }
  }

  isReached(address: number): boolean {
    return this.innermost.has(address);
  }

  /** Gives undefined if the listing has no room for them. A jump stays in its procedure, but a RESTORE need not. */
  targetsOf(operation: OperationOf<"jump" | "restore">, address: number): JumpTargets | undefined {
    const { program } = this;
    const { values, reach } = this.references.targetsOf(operation.line);
    const owner = procedureAt(program, address);
    const key = `${operation.kind} ${owner?.name} ${keyOf(values)}`;
    const known = this.targetsByKey.get(key);
    if (known || countOf(reach) > this.room) return known;
    this.room -= countOf(reach);
    const isRestore = operation.kind === "restore";
    const lines = firstOf(reach, Infinity)
      .filter((number) => number <= wholeNumbersOf(this.target).max)
      .map((number) => ({ number, address: program.addresses.get(number) as number }))
      .filter((line) => isRestore || procedureAt(program, line.address) === owner);
    const node = program.instructions.length + this.jumpTargets.length;
    const targets = { node, lines, isRestore, isWide: sizeOf(values) > FEW_VALUES };
    this.jumpTargets.push(targets);
    this.targetsByKey.set(key, targets);
    return targets;
  }

  /** Lists the FORs that the NEXT at this address may close, or gives undefined if that cannot be told. */
  loopsClosedAt(address: number, counter: Target | undefined): LoopSet | undefined {
    const found = this.search(this.innermost.get(address) ?? [], counter);
    return found.includes(UNKNOWN) ? undefined : found.filter((loop) => loop >= 0);
  }

  mayBeInSubroutine(address: number): boolean {
    return this.search(this.innermost.get(address) ?? [], null).some((mark) => mark !== BOTTOM);
  }

  /**
   * Follows each chain of open loops outward, to the first loop on the counter or else to the mark that ends the chain.
   * An undefined counter matches any loop, and null matches none.
   */
  private search(innermost: LoopSet, counter: Target | undefined | null): number[] {
    const found: number[] = [];
    const seen = new Set(innermost);
    for (const loop of seen) {
      if (seen.size > 4 * MOST_FOLLOWED) return [UNKNOWN];
      const start = this.program.instructions[loop]?.operation as LoopStart | undefined;
      if (!start || counter === undefined || start.counter === counter) found.push(loop);
      else for (const outer of this.outside.get(loop) ?? []) seen.add(outer);
    }
    return found;
  }

  /** Gives the loops that may be innermost once any loop on the counter has been closed. */
  private without(innermost: LoopSet, counter: Target): LoopSet {
    const found = this.search(innermost, counter);
    return union(found.map((loop) => (loop === UNKNOWN ? [loop] : (this.outside.get(loop) ?? innermost))));
  }

  private flow(node: number, loops: LoopSet): void {
    const known = this.innermost.get(node);
    const merged = known && known !== loops ? union([known, loops]) : loops;
    if (isSame(merged, known)) return;
    this.innermost.set(node, merged);
    this.pending.add(node);
  }

  private open(address: number, { counter, to }: LoopStart, innermost: LoopSet): void {
    const rest = this.without(innermost, counter);
    const known = this.outside.get(address);
    const outside = union([known ?? [], rest]);
    if (known && !isSame(outside, known)) this.isSettled = false;
    this.outside.set(address, outside);
    this.flow(address + 1, [address]);
    if (to !== NOWHERE) this.flow(to, rest);
  }

  private leave(node: number, innermost: LoopSet): void {
    const { instructions } = this.program;
    const operation = instructions[node]?.operation;
    // A RESTORE's targets lead nowhere, but they too need a node before other labels are given out.
    if (operation?.kind === "restore") this.targetsOf(operation, node);
    if (!operation) {
      for (const { address } of this.jumpTargets[node - instructions.length]?.lines ?? [])
        this.flow(address, innermost);
    } else if (operation.kind === "for") this.open(node, operation, innermost);
    else if (operation.kind === "close") this.flow(node + 1, this.without(innermost, operation.counter));
    // Whichever way it goes, the listing returns.
    else if (operation.kind === "unless-gosub") this.flow(node + 1, innermost);
    else if (operation.kind === "next") {
      const loops = this.loopsClosedAt(node, operation.counter);
      for (const loop of loops ?? []) this.flow(loop + 1, [loop]);
      this.flow(node + 1, loops?.length ? union(loops.map((loop) => this.outside.get(loop) ?? [])) : innermost);
    } else {
      const { next, calls = [], computed } = exitsOf(operation, node);
      for (const to of next) this.flow(to, innermost);
      for (const to of calls) this.flow(to, [operation.kind === "call" ? BOTTOM : SUBROUTINE]);
      const targets = computed && this.targetsOf(computed, node);
      if (targets) this.flow(targets.node, computed.isCall ? [SUBROUTINE] : innermost);
    }
  }
}
