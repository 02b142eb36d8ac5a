import type { Original } from "../language/dialect.js";
import { directiveOn } from "../language/directives.js";
import type { Program } from "../lowering/instructions.js";
import type { ParsedLine } from "../parser/tree.js";
import { spaceOut } from "../renumber/plan.js";
import { APOSTROPHES } from "../text/source.js";
import { counted, withCommas } from "../text/wording.js";
import { fallsThrough, type Label, type Op, type OpOf, type Origin } from "./ops.js";
import { isTypable } from "./simplify/values.js";
import { BLANKS, Ruler, type Spelling } from "./spelling.js";
import { numberIn, opposite } from "./terms.js";
import type { Reporter, TranslateOptions } from "./translation.js";

/** A label, or one statement of the listing. For a PRINT, `op` is its first item. */
interface Written {
  readonly op: Op;
  readonly text: string;
}

/** Gathers items into PRINT statements that fit. */
class PrintWriter {
  private first: Op | undefined;
  private items: string[] = [];
  private width: number;
  private readonly joiner: string;

  constructor(
    private readonly spelling: Spelling,
    private readonly ruler: Ruler,
    private readonly written: Written[],
  ) {
    this.joiner = spelling.target.printing.semicolons ? ";" : ",";
    this.width = spelling.target.printing.numberWidth;
  }

  private textOf(items: readonly string[], ending = this.joiner): string {
    return this.spelling.statement("PRINT", items.join(this.joiner) + ending);
  }

  private roomAfter(items: readonly string[]): number {
    return this.ruler.room - this.textOf([...items, ""]).length;
  }

  close(newline?: Op): void {
    const op = this.first ?? newline;
    if (op) this.written.push({ op, text: this.textOf(this.items, newline ? "" : this.joiner) });
    this.first = undefined;
    this.items = [];
    this.width = this.spelling.target.printing.numberWidth;
  }

  private add(op: Op, item: string): void {
    this.first ??= op;
    this.items.push(item);
  }

  number(op: OpOf<"number">): void {
    const width = Math.max(1, numberIn(op.width) ?? 1);
    const item = (): string =>
      (this.spelling.target.printing.widthItems && width !== this.width ? `#${width},` : "") +
      this.spelling.term(op.value);
    if (item().length > this.roomAfter(this.items)) this.close();
    this.add(op, item());
    this.width = width;
  }

  /** A text that is too long for a line is cut after a space, where it has one. */
  text(op: Op, text: string): void {
    for (const [piece] of text.matchAll(/[^"]+|"[^']*/g)) {
      const mark = piece.startsWith('"') ? "'" : '"';
      const most = this.roomAfter([]) - 2;
      for (let at = 0; at < piece.length; ) {
        const stretch = piece.slice(at, at + most);
        const cut = at + most < piece.length && !this.spelling.isCrunched ? stretch.lastIndexOf(" ") + 1 : 0;
        const part = cut > most / 2 ? stretch.slice(0, cut) : stretch;
        if (part.length + 2 > this.roomAfter(this.items)) this.close();
        this.add(op, mark + part + mark);
        at += part.length;
      }
    }
  }
}

function writeStatements(ops: readonly Op[], spelling: Spelling, ruler: Ruler): Written[] {
  const written: Written[] = [];
  const print = new PrintWriter(spelling, ruler, written);
  let text = "";
  ops.forEach((op, index) => {
    if (op.kind === "text") {
      text += op.text;
      if (ops[index + 1]?.kind === "text") return;
      print.text(op, text);
      text = "";
    } else if (op.kind === "number") print.number(op);
    else if (op.kind === "newline") print.close(op);
    else if (op.kind !== "start") {
      print.close();
      const last = written.at(-1);
      const list =
        op.kind === "input" && last?.op.kind === "input" && !op.prompt && `${last.text},${spelling.term(op.target)}`;
      if (last && list && ruler.fits(list)) written[written.length - 1] = { ...last, text: list };
      else written.push({ op, text: spelling.op(op) });
    }
  });
  return written;
}

/** A line without its number. */
export interface Line {
  readonly labels: readonly Label[];
  readonly origin: Origin | undefined;
  text: string;
}

/** Unless the listing is crunched, an IF governs at most this many statements, since more are hard to read. */
const MOST_GOVERNED = 3;

/**
 * Writes a jump over the next few statements as an IF that governs them, if they fit one line. `end` is the index of
 * the jump's label.
 */
function govern(
  written: readonly Written[],
  start: number,
  spelling: Spelling,
  ruler: Ruler,
): { text: string; end: number } | undefined {
  const { separator } = spelling.target.syntax;
  const { to } = (written[start] as Written).op as OpOf<"branch">;
  let [text, joiner, statements]: [string, string | undefined, number] = ["", "", 0];
  for (let index = start; ruler.fits(text) && (spelling.isCrunched || statements <= MOST_GOVERNED); index++) {
    const { op, text: own } = written[index] ?? {};
    if (op?.kind === "label" && op.label === to && statements > 0) return { text, end: index };
    if (!op || op.kind === "label" || joiner === undefined) break;
    const isGuard: boolean = op.kind === "branch" && op.to === to;
    text += joiner + (isGuard && op.kind === "branch" ? spelling.guard(opposite(op.test)) : own);
    joiner = isGuard
      ? ""
      : op.kind === "branch" || !fallsThrough(op)
        ? undefined
        : separator && separator + spelling.gap;
    if (!isGuard) statements++;
  }
  return undefined;
}

/** Gives each statement a line, or if crunched, as many as can share one. */
function packLines(written: readonly Written[], spelling: Spelling, ruler: Ruler): Line[] {
  const { separator } = spelling.target.syntax;
  const lines: Line[] = [];
  let labels: Label[] = [];
  let open: Line | undefined;
  for (let index = 0; index < written.length; index++) {
    const { op, text: own } = written[index] as Written;
    if (op.kind === "label") {
      labels.push(op.label);
      continue;
    }
    const governing = op.kind === "branch" ? govern(written, index, spelling, ruler) : undefined;
    const text = governing?.text ?? own;
    if (governing) index = governing.end - 1;
    if (open && labels.length === 0 && ruler.fits(open.text + separator + text)) open.text += separator + text;
    else lines.push({ labels, origin: op.origin, text });
    labels = [];
    open = spelling.isCrunched && separator && op.kind !== "branch" && fallsThrough(op) ? lines.at(-1) : undefined;
  }
  return lines;
}

const COMMENT_MARK = new RegExp(`^(?:REM\\b|//|[${APOSTROPHES}])\\s?`, "i");

/** Gives a line's comment in characters that the original can take. An `@` that would make a directive is dropped. */
function typable(line: ParsedLine, original: Original): string {
  const text = line.text
    .slice(line.commentAt)
    .replace(COMMENT_MARK, "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"');
  return Array.from(text.trimEnd(), (character) =>
    isTypable(character, original) ? character : /[\s_]/.test(character) ? " " : "?",
  )
    .join("")
    .replace(/(?<=^|\s)@(?=dialect|world)/gi, "");
}

function* folds(text: string, width: number): Generator<string> {
  let rest = text;
  for (; rest.length > width; rest = rest.trimStart()) {
    const space = rest.lastIndexOf(" ", width);
    const cut = space > width / 2 ? space : width;
    yield rest.slice(0, cut).trimEnd();
    rest = rest.slice(cut);
  }
  yield rest;
}

/** Puts each comment before the first line that comes from its own line of the source, or from a later one. */
function withComments(
  lines: readonly Line[],
  { listing }: Program,
  { target, gap }: Spelling,
  { room }: Ruler,
): Line[] {
  const positions = new Map(listing.lines.map((line, position) => [line, position]));
  const result: Line[] = [];
  let next = 0;
  const addUpTo = (last: number): void => {
    for (; next <= last; next++) {
      const line = listing.lines[next] as ParsedLine;
      if (line.commentAt === undefined || directiveOn(line)) continue;
      for (const fold of folds(typable(line, target.original), room - `REM${gap}`.length)) {
        result.push({ labels: [], origin: { line, at: line.commentAt }, text: `REM${gap}${fold}`.trimEnd() });
      }
    }
  };
  for (const line of lines) {
    addUpTo((line.origin && positions.get(line.origin.line)) ?? listing.lines.length - 1);
    result.push(line);
  }
  addUpTo(listing.lines.length - 1);
  return result;
}

export interface TargetListing {
  readonly text: string;
  /** The size of the listing in the original's memory. */
  readonly bytes: number;
  /** The place in the source of each line. */
  readonly origins: readonly (Origin | undefined)[];
}

function fillBlanks(lines: readonly Line[], numbers: readonly number[], ops: readonly Op[]): string[] {
  const values = new Map<string, number>();
  lines.forEach(({ labels }, index) => {
    for (const label of labels) values.set(String(label), numbers[index] as number);
  });
  const [first = 0, second = 0] =
    ops.find((op) => op.kind === "table")?.entries.map((label) => values.get(String(label))) ?? [];
  values.set("base", 2 * first - second).set("stride", second - first);
  return lines.map(({ text }) => text.replace(BLANKS, (_, key: string) => String(values.get(key))));
}

/** Lays the ops out as numbered lines. Shorter numbers leave more room, so it tries the fewest digits first. */
export function writeListing(
  ops: readonly Op[],
  program: Program,
  spelling: Spelling,
  options: TranslateOptions,
  reporter: Reporter,
): TargetListing | undefined {
  const { target } = spelling;
  const { start, step } = options;
  const { min } = target.syntax.lineNumbers;
  const max = Math.min(options.max ?? Infinity, target.syntax.lineNumbers.max);
  const spacing = options.crunch ? { start: start ?? min, step: step ?? 1 } : { start, step };
  for (let digits = 1; ; ) {
    const ruler = new Ruler(spelling, digits);
    const code = packLines(writeStatements(ops, spelling, ruler), spelling, ruler);
    const lines = options.keepComments ? withComments(code, program, spelling, ruler) : code;
    const numbers = spaceOut(lines.length, { above: min - 1, below: max + 1, isFirst: true }, spacing, () => false);
    if (!numbers) {
      const given = (start ?? step) === undefined ? "" : ", with this start and step";
      const message = `the listing has ${counted(lines.length, "line")}, and there are too few line numbers from ${min} to ${withCommas(max)}${given}`;
      reporter.refuse(undefined, message);
      return undefined;
    }
    const needed = String(numbers.at(-1)).length;
    if (needed > digits) {
      digits = needed;
      continue;
    }
    const texts = fillBlanks(lines, numbers, ops);
    const { overhead } = target.original;
    return {
      text: texts.map((text, index) => `${numbers[index]}${spelling.gap}${text}\n`).join(""),
      bytes: texts.reduce((sum, text) => sum + text.length + overhead.line, overhead.program),
      origins: lines.map(({ origin }) => origin),
    };
  }
}
