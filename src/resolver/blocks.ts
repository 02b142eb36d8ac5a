import { NO_LINE } from "../parser/listing.js";
import type { Fault, For, ParsedLine, Statement, StatementOf } from "../parser/tree.js";
import { faultFrom, SyntaxFault } from "../parser/tree.js";
import { addTo } from "../text/search.js";
import { type Span, whereIs } from "../text/source.js";
import { LoopMatcher } from "./loop-matcher.js";

/** The faults that later passes found, each under the statement, or the member of a list, that has it. */
export type Faults = Map<Span, Fault>;

/** Checks each of the parts, and records the fault that the check throws unless the part has one already. */
export function checkEach<Part extends Span>(
  faults: Faults,
  parts: readonly Part[],
  check: (part: Part) => unknown,
): void {
  for (const part of parts) {
    const fault = faultFrom(() => check(part));
    if (fault && !faults.has(part)) faults.set(part, fault);
  }
}

/** The word that opens each kind of block, and the one that closes it. */
const CLOSERS = {
  IF: "END IF",
  SELECT: "END SELECT",
  DO: "LOOP",
  WHILE: "WEND",
  SUB: "END SUB",
  FUNCTION: "END FUNCTION",
} as const;
export type Opener = keyof typeof CLOSERS;

interface Block {
  readonly opener: Opener;
  /** The block's head, each ELSEIF, ELSE or CASE, and its end. */
  readonly parts: Statement[];
}

/** What an EXIT of a loop leaves, and the outermost FOR that it must close. */
export interface LoopExit {
  readonly leaves: Block | For;
  readonly closes: For | undefined;
}

/** Which statements belong together. Lines are parsed one at a time, so this is found afterwards. */
export class Blocks {
  /** Where each statement of a closed block stands in it. */
  readonly parts = new Map<Statement, { readonly block: Block; readonly index: number }>();
  /** For each FOR: the NEXT, or the member of a NEXT, after which the run goes on if the loop is skipped. */
  readonly loopEnds = new Map<For, Span>();
  /** The FOR that each bare NEXT belongs to, where loops nest properly in the text. */
  readonly ownLoops = new Map<Statement, For>();
  readonly exits = new Map<Statement, LoopExit>();
}

export interface Role {
  readonly does: "opens" | "continues" | "closes";
  readonly opener: Opener;
  readonly word: string;
}

const opens = (opener: Opener): Role => ({ does: "opens", opener, word: opener });
const closes = (opener: Opener): Role => ({ does: "closes", opener, word: CLOSERS[opener] });

/** An IF has a role only if it is a block's head, and a procedure's head has that of its word. */
export const ROLES: Readonly<Partial<Record<Statement["kind"], Role>>> = {
  if: opens("IF"),
  "else-if": { does: "continues", opener: "IF", word: "ELSEIF" },
  "block-else": { does: "continues", opener: "IF", word: "ELSE" },
  "end-if": closes("IF"),
  select: opens("SELECT"),
  case: { does: "continues", opener: "SELECT", word: "CASE" },
  "end-select": closes("SELECT"),
  do: opens("DO"),
  loop: closes("DO"),
  while: opens("WHILE"),
  wend: closes("WHILE"),
  procedure: opens("SUB"),
  "end-sub": closes("SUB"),
  "end-function": closes("FUNCTION"),
};

export const FUNCTION_HEAD: Role = opens("FUNCTION");

/** Whether the IF could be a block's head: it ends its line, but for a `'` comment. */
export function endsWithThen(statement: Statement, line: ParsedLine): boolean {
  if (statement.kind !== "if" || !statement.hasThen || statement !== line.statements.at(-1)) return false;
  return line.commentAt === undefined || !/[a-z]/i.test(line.text.charAt(line.commentAt));
}

interface Open extends Block {
  readonly line: ParsedLine;
  /** How many FORs came before the block, and before its current branch. */
  readonly start: number;
  branchStart: number;
  /** A closing word inside the block that matches nothing, and may have been meant to close it. */
  suspect?: { readonly statement: Statement; readonly word: string };
}

const isProcedure = (opener: Opener): boolean => opener === "SUB" || opener === "FUNCTION";
const isLoop = (opener: Opener): boolean => opener === "DO" || opener === "WHILE";
const isLastBranch = (part: Statement | undefined): boolean =>
  part?.kind === "block-else" || (part?.kind === "case" && part.items.length === 0);
const OF_BLOCK_IF: readonly Statement["kind"][] = ["end-if", "else-if", "block-else"];

/** Pairs the words of blocks. One that is not closed, or is closed by the wrong word, gets one fault. */
export class BlockMatcher {
  private readonly open: Open[] = [];
  private readonly openByKind = new Map<Opener, Open[]>();
  /** The blocks that have been reported as not closed, whose closers may yet turn up. */
  private readonly abandoned = new Map<Opener, number>();
  private readonly mainLoops: LoopMatcher;
  private loops: LoopMatcher;
  private line: ParsedLine = NO_LINE;
  private isUnderIf = false;

  constructor(
    private readonly blocks: Blocks,
    private readonly faults: Faults,
    private readonly suffixesAreOptional: boolean,
  ) {
    this.mainLoops = new LoopMatcher(blocks.loopEnds, suffixesAreOptional);
    this.loops = this.mainLoops;
  }

  /** Matches the blocks of these lines, each of which must close within them, and adds them to `blocks`. */
  match(lines: readonly ParsedLine[]): void {
    const hasBlockIf = lines.some(({ statements }) => statements.some(({ kind }) => OF_BLOCK_IF.includes(kind)));
    for (const line of lines) {
      this.line = line;
      this.isUnderIf = false;
      this.loops.visibleFrom = this.open.at(-1)?.branchStart ?? 0;
      for (const statement of line.statements) {
        const isLineIf = statement.kind === "if" && (this.isUnderIf || !hasBlockIf || !endsWithThen(statement, line));
        this.checkPlace(statement);
        if (isLineIf || statement.kind === "else") {
          this.isUnderIf = true;
          this.loops.visibleFrom = this.loops.position;
        } else this.take(statement);
      }
    }
    this.abandonDownTo(undefined, "after it");
    this.noteOwnLoops();
    for (const [exit, { leaves }] of this.blocks.exits) {
      if ("counter" in leaves && !this.blocks.loopEnds.has(leaves))
        this.refuse(exit, "this EXIT FOR has no NEXT to go on after", "NEXT");
    }
  }

  private refuse(statement: Statement, message: string, mendedBy?: string): void {
    this.faults.set(statement, new SyntaxFault("unmatched-block", statement, message, { mendedBy }));
  }

  private innermost(opener: Opener): Open | undefined {
    return this.openByKind.get(opener)?.at(-1);
  }

  private get procedure(): Open | undefined {
    const [outermost] = this.open;
    return outermost && isProcedure(outermost.opener) ? outermost : undefined;
  }

  private checkPlace(statement: Statement): void {
    const top = this.open.at(-1);
    const { kind } = statement;
    if (top?.opener === "SELECT" && top.parts.length === 1 && !["case", "end-select", "fault"].includes(kind)) {
      this.refuse(statement, "a statement cannot stand between SELECT CASE and its first CASE", "CASE");
    } else if (kind === "define" && this.procedure) this.refuse(statement, "DEF belongs in the main program", "END");
    else if (kind === "return" && statement.value && this.procedure?.opener !== "FUNCTION") {
      this.refuse(statement, "only a FUNCTION can RETURN a value", "FUNCTION");
    }
  }

  private take(statement: Statement): void {
    const role = statement.kind === "procedure" && statement.isFunction ? FUNCTION_HEAD : ROLES[statement.kind];
    if (statement.kind === "exit") this.exit(statement);
    const block = role && this.innermost(role.opener);
    if (!role) this.loops.take(statement);
    else if (role.does === "opens") this.begin(statement, role.opener);
    else if (block) this.proceed(block, statement, role);
    else this.stray(statement, role);
    if (!role || !this.isUnderIf || isLoop(role.opener)) return;
    const advice = role.does === "closes" && isProcedure(role.opener) ? `; EXIT ${role.opener} leaves early` : "";
    this.refuse(statement, `${role.word} cannot stand under an IF on the same line${advice}`);
  }

  private begin(head: Statement, opener: Opener): void {
    if (isProcedure(opener)) {
      this.abandonDownTo(undefined, `before the ${opener} at ${whereIs(this.line)}`);
      this.loops = new LoopMatcher(this.blocks.loopEnds, this.suffixesAreOptional);
    }
    const branchStart = isLoop(opener) ? (this.open.at(-1)?.branchStart ?? 0) : this.loops.position;
    const block = { opener, parts: [head], line: this.line, start: this.loops.position, branchStart };
    addTo(this.openByKind, opener, block);
    this.open.push(block);
  }

  private proceed(block: Open, statement: Statement, role: Role): void {
    this.abandonDownTo(block, `before the ${role.word} at ${whereIs(this.line)}`);
    if (role.does === "continues") {
      const last = block.opener === "IF" ? "ELSE" : "CASE ELSE";
      if (isLastBranch(block.parts.at(-1))) {
        const message = `this ${role.word} comes after the ${last} of the ${block.opener} at ${whereIs(block.line)}`;
        this.refuse(statement, message, block.opener);
      }
      block.parts.push(statement);
      block.branchStart = this.loops.position;
    } else this.close(block, statement);
    if (!this.isUnderIf) this.loops.visibleFrom = this.open.at(-1)?.branchStart ?? 0;
  }

  private close(block: Open, end: Statement): void {
    this.pop();
    const [head] = block.parts;
    if (head?.kind === "do" && head.test && end.kind === "loop" && end.test) {
      this.refuse(end, `the DO at ${whereIs(block.line)} has a test already, and a loop takes only one`);
    }
    block.parts.push(end);
    for (const [index, part] of block.parts.entries()) this.blocks.parts.set(part, { block, index });
  }

  private stray(statement: Statement, { does, opener, word }: Role): void {
    const owed = this.abandoned.get(opener) ?? 0;
    if (owed > 0) {
      if (does === "closes") this.abandoned.set(opener, owed - 1);
      return;
    }
    this.refuse(statement, `this ${word} has no ${opener === "IF" ? "block IF" : opener} before it`, opener);
    const top = this.open.at(-1);
    if (top && does === "closes") top.suspect ??= { statement, word };
  }

  private pop(): Open {
    const block = this.open.pop() as Open;
    this.openByKind.get(block.opener)?.pop();
    if (isProcedure(block.opener)) {
      this.noteOwnLoops();
      this.loops = this.mainLoops;
    }
    return block;
  }

  private noteOwnLoops(): void {
    for (const [next, head] of this.loops.ownLoops()) this.blocks.ownLoops.set(next, head);
  }

  /** Reports and drops the blocks that are still open inside `outer`, or all open blocks if there is no `outer`. */
  private abandonDownTo(outer: Open | undefined, where: string): void {
    while (this.open.length > 0 && this.open.at(-1) !== outer) {
      const { opener, parts, line, suspect } = this.pop();
      const word = parts[0]?.kind === "procedure" && parts[0].isDef ? "DEF" : opener;
      const closer = word === "DEF" ? "END DEF" : CLOSERS[word];
      const mendedBy = closer.split(" ")[0];
      if (suspect) {
        const message = `${suspect.word} cannot close the ${word} at ${whereIs(line)}; write ${closer}`;
        this.refuse(suspect.statement, message, mendedBy);
        continue;
      }
      const hasElseThenIf =
        line.statements[0]?.kind === "block-else" || parts.some((part) => part.kind === "block-else" && part.opensIf);
      const advice = opener === "IF" && hasElseThenIf ? "; ELSE IF opens another block, and ELSEIF does not" : "";
      this.refuse(parts[0] as Statement, `this ${word} has no ${closer} ${where}${advice}`, mendedBy);
      this.abandoned.set(opener, (this.abandoned.get(opener) ?? 0) + 1);
    }
  }

  private exit(statement: StatementOf<"exit">): void {
    const { block: word } = statement;
    const block = word === "FOR" ? undefined : this.innermost(word);
    const leaves = word === "FOR" ? this.loops.innermost : block;
    const closes = block ? this.loops.outermostFrom(block.start) : this.loops.innermost;
    if (leaves) this.blocks.exits.set(statement, { leaves, closes });
    else this.refuse(statement, `this EXIT ${word} is not inside a ${word}`, word);
  }
}
