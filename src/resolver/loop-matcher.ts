import type { For, Statement } from "../parser/tree.js";
import { addTo, countWhile } from "../text/search.js";
import type { Span } from "../text/source.js";

interface Loop {
  readonly head: For;
  /** How many FORs come before it in the text. */
  readonly position: number;
}

/** Removes and returns the loops of an ascending list that start at or after a position. */
function takeFrom(loops: Loop[], position: number): Loop[] {
  return loops.splice(loops.findLastIndex((loop) => loop.position < position) + 1);
}

/**
 * Finds where each FOR ends in the text: at the first NEXT that names its variable, or that is bare
 * and not paired with a later FOR. A NEXT under an IF counts only for FORs under the same IF.
 */
export class LoopMatcher {
  private readonly nest: Loop[] = [];
  private readonly unpaired: Loop[] = [];
  private readonly unpairedByName = new Map<string, Loop[]>();
  /** The bare NEXTs of each outermost loop, with their FORs. A loop that does not nest properly has no entry. */
  private readonly bareNexts = new Map<Loop, [Statement, For][]>();
  private outermost: Loop | undefined;
  position = 0;
  /** The position of the first FOR that a NEXT here could end. */
  visibleFrom = 0;

  constructor(
    private readonly ends: Map<For, Span>,
    private readonly suffixesAreOptional: boolean,
  ) {}

  get innermost(): For | undefined {
    return this.nest.at(-1)?.head;
  }

  /** The outermost FOR that has been opened from that position on, and is still open. */
  outermostFrom(position: number): For | undefined {
    return this.nest[countWhile(this.nest, (loop) => loop.position < position)]?.head;
  }

  take(statement: Statement): void {
    if (statement.kind === "for") this.open(statement);
    else if (statement.kind === "next") {
      const { outermost, innermost } = this;
      if (statement.members.length === 0) {
        if (outermost && innermost) this.bareNexts.get(outermost)?.push([statement, innermost]);
        this.close(statement, undefined);
      }
      for (const counter of statement.members) this.close(counter, this.spelledAsInFor(counter.name));
    }
  }

  /** A NEXT may add or leave out the suffix of the innermost loop's variable. */
  private spelledAsInFor(name: string): string {
    const open = this.innermost?.counter.name;
    if (!open || !this.suffixesAreOptional || this.unpairedByName.get(name)?.length) return name;
    return open.replace(/[%&!#]$/, "") === name.replace(/[%&!#]$/, "") ? open : name;
  }

  /** Pairs each bare NEXT with its FOR, at the end. There are none if a FOR stays open, as it may jump to any NEXT. */
  ownLoops(): [Statement, For][] {
    return this.nest.length > 0 ? [] : [...this.bareNexts.values()].flat();
  }

  private open(head: For): void {
    const loop = { head, position: this.position++ };
    if (this.nest.length === 0) {
      this.outermost = loop;
      this.bareNexts.set(loop, []);
    }
    this.nest.push(loop);
    this.unpaired.push(loop);
    addTo(this.unpairedByName, head.counter.name, loop);
  }

  private close(end: Span, name: string | undefined): void {
    const { nest, visibleFrom, innermost, outermost } = this;
    const nestsProperly = innermost && (name === undefined || name === innermost.counter.name);
    if (outermost && !nestsProperly) this.bareNexts.delete(outermost);
    const ended =
      name === undefined
        ? takeFrom(this.unpaired, Math.max(visibleFrom, nest.at(-1)?.position ?? 0))
        : takeFrom(this.unpairedByName.get(name) ?? [], visibleFrom);
    for (const { head } of ended) if (!this.ends.has(head)) this.ends.set(head, end);
    const closed = (name === undefined ? nest : ended).at(-1);
    if (closed && closed.position >= visibleFrom) takeFrom(nest, closed.position);
  }
}
