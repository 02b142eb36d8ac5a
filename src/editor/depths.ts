import { isNumberAlone } from "../parser/listing.js";
import type { ParsedLine, Statement } from "../parser/tree.js";
import { type Blocks, endsWithThen, FUNCTION_HEAD, type Opener, ROLES, type Role } from "../resolver/blocks.js";
import { addTo } from "../text/search.js";
import { endOf, isAmong, type Lines, startsStatement, unparsedFrom, type Word } from "./lines.js";

/** What a statement does to the nesting. An IF that governs only the rest of its line `guards` that. */
type NestingChange = BlockChange | { readonly does: "guards" | "nothing" };

interface BlockChange {
  readonly does: Role["does"];
  readonly opener: Opener | "FOR";
  readonly counter?: string | undefined;
  readonly statement?: Statement;
}

const GUARD: NestingChange = { does: "guards" };
const NOTHING: NestingChange = { does: "nothing" };

const ROLES_BY_WORD: ReadonlyMap<string, Role> = new Map(
  [...Object.values(ROLES), FUNCTION_HEAD].flatMap((role) => (role ? [[role.word, role]] : [])),
);

function changesOf(statement: Statement, line: ParsedLine, isStructured: boolean): NestingChange[] {
  const { kind } = statement;
  if (kind === "label" || kind === "fault") return [];
  if (kind === "for") return [{ does: "opens", opener: "FOR", counter: statement.counter.name, statement }];
  if (kind === "next") {
    const counters = statement.members.length > 0 ? statement.members.map(({ name }) => name) : [undefined];
    return counters.map((counter) => ({ does: "closes", opener: "FOR", counter }));
  }
  if (kind === "else" || (kind === "if" && !(isStructured && endsWithThen(statement, line)))) return [GUARD];
  const role = kind === "procedure" && statement.isFunction ? FUNCTION_HEAD : ROLES[kind];
  return [role ? { does: role.does, opener: role.opener, statement } : NOTHING];
}

/** Guesses from its first words what a statement that does not parse does to the nesting. */
function guessChange(words: readonly Word[], index: number, isStructured: boolean): NestingChange {
  const [word, next] = [words[index] as Word, words[index + 1]];
  if (next?.value === "=") return NOTHING;
  if (isAmong(word, "FOR", "NEXT")) return { does: isAmong(word, "FOR") ? "opens" : "closes", opener: "FOR" };
  const last = words.findLast(({ kind }) => kind !== "comment");
  if (isAmong(word, "IF") && !(isStructured && isAmong(last, "THEN"))) return GUARD;
  const role = ROLES_BY_WORD.get(isAmong(word, "END") ? `END ${next?.value}` : word.value);
  return isStructured && role ? role : NOTHING;
}

/** Lists a line's changes to the nesting, in order. The `idle` statements open nothing. */
function changesOn(lines: Lines, line: ParsedLine, idle: ReadonlySet<Statement>): NestingChange[] {
  const { structured } = lines.program.dialect.syntax;
  const changes = line.statements.flatMap((statement) =>
    idle.has(statement) ? (statement.kind === "if" ? GUARD : NOTHING) : changesOf(statement, line, structured),
  );
  const from = unparsedFrom(line);
  const words = from === Infinity ? [] : lines.wordsOn(line);
  for (const [index, { at, kind }] of words.entries()) {
    if (at >= from && kind !== "separator" && startsStatement(words, index))
      changes.push(guessChange(words, index, structured));
  }
  return changes;
}

/** An open block or loop, which indents its lines by one level. */
interface Level {
  /** The keys that may close the level: its opening word and, for a FOR, that word with its counter. */
  readonly keys: readonly string[];
  /** The outermost level that a NEXT within this one may close. */
  readonly floor: number;
  /** Whether the level is a FOR that is ended by a NEXT outside any IF. */
  readonly hasEnd: boolean;
  readonly statement: Statement | undefined;
}

const keyOf = ({ opener, counter }: BlockChange): string => (counter === undefined ? opener : `${opener} ${counter}`);

/** The stack of open blocks. The resolver knows only those that are closed, and not those still being written. */
class Nest {
  /** The FORs that no NEXT has closed. */
  readonly unendedLoops = new Set<Statement>();
  private readonly levels: Level[] = [];
  private readonly byKey = new Map<string, number[]>();

  constructor(private readonly blocks: Blocks) {}

  get depth(): number {
    return this.levels.length;
  }

  private get floor(): number {
    return this.levels.at(-1)?.floor ?? 0;
  }

  /** Applies a line's changes, and gives its own depth: what is left after any closing words that start it. */
  take(changes: readonly NestingChange[]): number {
    let own: number | undefined;
    let guardedFrom: number | undefined;
    for (const change of changes) {
      if (!("opener" in change)) {
        own ??= this.depth;
        if (change.does === "guards") guardedFrom ??= this.depth;
      } else if (change.opener === "IF" && guardedFrom !== undefined) continue;
      else if (change.does === "closes") this.close(change, guardedFrom);
      else {
        const depth = change.does === "opens" ? this.open(change) : this.branch(change);
        own ??= depth;
      }
    }
    return own ?? this.depth;
  }

  private open(change: BlockChange): number {
    const { opener, statement } = change;
    if (opener === "SUB" || opener === "FUNCTION") this.cutTo(0);
    const { depth } = this;
    const { parts, loopEnds } = this.blocks;
    const isSealed = (opener === "IF" || opener === "SELECT") && statement !== undefined && parts.has(statement);
    const hasEnd = statement?.kind === "for" && loopEnds.has(statement);
    this.push([...new Set([opener, keyOf(change)])], isSealed, hasEnd, statement);
    if (statement?.kind === "for") this.unendedLoops.add(statement);
    return depth;
  }

  /** An ELSE stands level with its IF, and a CASE one level within its SELECT. */
  private branch({ opener }: BlockChange): number {
    const head = this.innermost(opener);
    if (head === undefined) return this.depth;
    this.cutTo(head + 1);
    if (opener === "IF") return head;
    this.push([], false, false);
    return head + 1;
  }

  private close(change: BlockChange, guardedFrom: number | undefined): void {
    // A NEXT whose counter is half typed, or mistyped, is still meant for a loop that has no other.
    const innermost = this.innermost(change.opener);
    const isUnended = innermost !== undefined && !this.levels[innermost]?.hasEnd;
    const head = this.innermost(keyOf(change)) ?? (isUnended ? innermost : undefined);
    if (head === undefined) return;
    // A NEXT under an IF goes round early, and the loop's text goes on, unless a one-line IF holds its only NEXT.
    const isEarly = head < this.floor || (head < (guardedFrom ?? 0) && this.levels[head]?.hasEnd);
    if (change.opener === "FOR" && isEarly) return;
    this.unendedLoops.delete(this.levels[head]?.statement as Statement);
    this.cutTo(head);
  }

  private innermost(key: string): number | undefined {
    return this.byKey.get(key)?.at(-1);
  }

  private push(keys: readonly string[], isSealed: boolean, hasEnd: boolean, statement?: Statement): void {
    for (const key of keys) addTo(this.byKey, key, this.depth);
    this.levels.push({ keys, floor: isSealed ? this.depth : this.floor, hasEnd, statement });
  }

  private cutTo(depth: number): void {
    for (const { keys } of this.levels.splice(depth)) for (const key of keys) this.byKey.get(key)?.pop();
  }
}

/** Gives the depth of the line at an offset. */
export type Depths = (offset: number) => number;

/** Finds the depth of every line, in one pass in the order in which they run. The `idle` statements open nothing. */
function findDepths(lines: Lines, idle: ReadonlySet<Statement>, nest: Nest): Depths {
  const found = new Map<ParsedLine, readonly [own: number, after: number]>();
  for (const line of lines.program.listing.lines) {
    if (!isNumberAlone(line)) found.set(line, [nest.take(changesOn(lines, line, idle)), nest.depth]);
  }
  // A replaced line, or a number that is still being typed, follows the line above it.
  let above = 0;
  for (const line of lines.all) {
    above = found.get(line)?.[1] ?? above;
    if (!found.has(line)) found.set(line, [above, above]);
  }
  return (offset) => {
    const line = lines.all[lines.indexAt(offset)];
    return (line && found.get(line)?.[offset <= endOf(line) ? 0 : 1]) ?? 0;
  };
}

/** A block that has no end yet is taken to go on. */
export const depthsWhileWriting = (lines: Lines): Depths =>
  findDepths(lines, new Set(), new Nest(lines.program.blocks));

/** A FOR that nothing ends, or a THEN that heads no block, indents nothing. */
export function depthsOfClosedBlocks(lines: Lines): Depths {
  const { listing, blocks } = lines.program;
  const statements = listing.lines.flatMap((line) => line.statements);
  const idle = statements.filter((each) => each.kind === "if" && !blocks.parts.has(each));
  const nest = new Nest(blocks);
  const depths = findDepths(lines, new Set(idle), nest);
  if (nest.unendedLoops.size === 0) return depths;
  return findDepths(lines, new Set([...idle, ...nest.unendedLoops]), new Nest(blocks));
}
