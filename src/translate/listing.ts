// Lays ops out as lines that fit the original's input buffer, and numbers them.

import type { Original } from "../language/dialect.js";
import { directiveOn } from "../language/directives.js";
import type { Program } from "../lowering/instructions.js";
import type { ParsedLine } from "../parser/tree.js";
import { spaceOut } from "../renumber/plan.js";
import { APOSTROPHES } from "../text/source.js";
import { counted, withCommas } from "../text/wording.js";
import type { Allocation } from "./letters.js";
import { fallsThrough, type Label, type Op, type OpOf, type Origin, termsOf, withTerms } from "./ops.js";
import { isTypable } from "./simplify/values.js";
import { BLANKS, Spelling } from "./spelling.js";
import { newTemporary, numberIn, opposite, partsOf, type Term, withParts } from "./terms.js";
import type { Job } from "./translation.js";

/** Moves parts of each op's terms into assignments before it, until all fit their lines. */
export function fitLines(ops: readonly Op[], spelling: Spelling): Op[] {
  const fits = (op: Op): boolean => spelling.fits(spelling.op(op));
  return ops.flatMap((whole) => {
    if (fits(whole)) return whole;
    const before: Op[] = [];
    const assignmentOf = (value: Term, target = newTemporary()): Op => {
      return { kind: "let", target, value, isAdded: true, origin: whole.origin };
    };
    /** Assigns the widest of the terms, and gives the change that puts its variable in its place. */
    const moveWidest = (terms: readonly Term[]): ((term: Term) => Term) => {
      const widest = terms.reduce((a, b) => (spelling.term(b).length > spelling.term(a).length ? b : a));
      const target = newTemporary();
      before.push(assignmentOf(widest, target));
      return (term) => (term === widest ? target : term);
    };
    /** Works from the inside out, so that no long term is ever spelled twice. */
    const shortened = (long: Term): Term => {
      let term = withParts(long, shortened);
      while (!fits(assignmentOf(term))) term = withParts(term, moveWidest(partsOf(term)));
      return term;
    };
    let op = withTerms(whole, shortened);
    while (!fits(op)) op = withTerms(op, moveWidest(termsOf(op)));
    return [...before, op];
  });
}

/** A label, or one statement of the listing. For a PRINT, `op` is its first item. */
interface Written {
  readonly op: Op;
  readonly text: string;
}

/** Spells the ops, and gathers the items of PRINT and of INPUT into statements that fit. */
function writeStatements(ops: readonly Op[], spelling: Spelling): Written[] {
  const { semicolons, numberWidth, widthItems } = spelling.target.printing;
  const joiner = semicolons ? ";" : ",";
  const written: Written[] = [];
  /** The PRINT that is being gathered, and the width that it has set for numbers. */
  let print: { readonly op: Op; readonly items: string[]; width: number } | undefined;
  const roomAfter = (items: readonly string[]): number =>
    spelling.room - spelling.statement("PRINT", [...items, joiner].join(joiner)).length;

  function closePrint(newline?: Op): void {
    const [op, items] = [print?.op ?? newline, print?.items ?? []];
    if (op) written.push({ op, text: spelling.statement("PRINT", items.join(joiner) + (newline ? "" : joiner)) });
    print = undefined;
  }

  /** Adds an item to the PRINT, or else starts another. A number comes with the width that it needs. */
  function addItem(op: Op, text: string, width?: number): void {
    const item = (): string =>
      (widthItems && width && width !== (print?.width ?? numberWidth) ? `#${width},` : "") + text;
    if (print && item().length > roomAfter(print.items)) closePrint();
    print ??= { op, items: [], width: numberWidth };
    print.items.push(item());
    print.width = width ?? print.width;
  }

  /** A text that is too long for a line is cut after a space, where it has one. */
  function addText(op: Op, text: string): void {
    const most = roomAfter([]) - 2;
    for (const [piece] of text.matchAll(/[^"]+|"[^']*/g)) {
      const mark = piece.startsWith('"') ? "'" : '"';
      for (let at = 0; at < piece.length; ) {
        const stretch = piece.slice(at, at + most);
        const cut = at + most < piece.length && !spelling.isCrunched ? stretch.lastIndexOf(" ") + 1 : 0;
        const part = cut > most / 2 ? stretch.slice(0, cut) : stretch;
        addItem(op, mark + part + mark);
        at += part.length;
      }
    }
  }

  const texts: string[] = [];
  for (const [index, op] of ops.entries()) {
    if (op.kind === "text") {
      texts.push(op.text);
      if (ops[index + 1]?.kind !== "text") addText(op, texts.splice(0).join(""));
    } else if (op.kind === "number") addItem(op, spelling.term(op.value), Math.max(1, numberIn(op.width) ?? 1));
    else if (op.kind === "newline") closePrint(op);
    else if (op.kind !== "start") {
      closePrint();
      const last = written.at(-1);
      const list =
        op.kind === "input" && last?.op.kind === "input" && !op.prompt && `${last.text},${spelling.term(op.target)}`;
      if (last && list && spelling.fits(list)) written[written.length - 1] = { ...last, text: list };
      else written.push({ op, text: spelling.op(op) });
    }
  }
  return written;
}

/** A line without its number. */
interface Line {
  readonly labels: readonly Label[];
  readonly origin: Origin | undefined;
  text: string;
}

/** Unless the listing is crunched, an IF governs at most this many statements, since more are hard to read. */
const MOST_GOVERNED = 3;

/** Whether another statement may follow this one on its line. */
const letsLineGoOn = (op: Op): boolean => op.kind !== "branch" && fallsThrough(op);

/** Writes a jump over a few statements as an IF that governs them, if they fit a line. `end` is its label's index. */
function govern(written: Written[], start: number, spelling: Spelling): { text: string; end: number } | undefined {
  const { separator } = spelling.target.syntax;
  const { to } = (written[start] as Written).op as OpOf<"branch">;
  let [text, joiner, statements]: [string, string | undefined, number] = ["", "", 0];
  for (let index = start; spelling.fits(text) && (spelling.isCrunched || statements <= MOST_GOVERNED); index++) {
    const { op, text: own } = written[index] ?? {};
    if (op?.kind === "label" && op.label === to && statements > 0) return { text, end: index };
    if (!op || op.kind === "label" || joiner === undefined) break;
    if (op.kind === "branch" && op.to === to) {
      text += joiner + spelling.guard(opposite(op.test));
      joiner = "";
    } else {
      text += joiner + own;
      joiner = separator && letsLineGoOn(op) ? separator + spelling.gap : undefined;
      statements++;
    }
  }
  return undefined;
}

/** Gives each statement a line, or if crunched, as many as can share one. */
function packLines(written: Written[], spelling: Spelling): Line[] {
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
    const governing = op.kind === "branch" ? govern(written, index, spelling) : undefined;
    const text = governing?.text ?? own;
    if (governing) index = governing.end - 1;
    if (open && labels.length === 0 && spelling.fits(open.text + separator + text)) open.text += separator + text;
    else lines.push({ labels, origin: op.origin, text });
    labels = [];
    open = spelling.isCrunched && separator && letsLineGoOn(op) ? lines.at(-1) : undefined;
  }
  return lines;
}

const COMMENT_MARK = new RegExp(`^(?:REM\\b|//|[${APOSTROPHES}])\\s?`, "i");

/** Gives a line's comment in characters that the original can take. An `@` that would make a directive is dropped. */
function typable(line: ParsedLine, original: Original): string {
  const typed = (character: string): string =>
    isTypable(character, original) ? character : /[\s_]/.test(character) ? " " : "?";
  return line.text
    .slice(line.commentAt)
    .replace(COMMENT_MARK, "")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .trimEnd()
    .replace(/./gsu, typed)
    .replace(/(?<=^|\s)@(?=dialect|world)/gi, "");
}

/** Puts each comment before the first line that comes from its own line of the source, or from a later one. */
function withComments(lines: readonly Line[], { listing }: Program, { target, gap, room }: Spelling): Line[] {
  const width = room - `REM${gap}`.length;
  // A long comment is folded at a space, unless that would leave the line half empty.
  const folds = new RegExp(`(?:.{1,${width}}$|.{${Math.floor(width / 2) + 1},${width}}(?= )|.{${width}}) *`, "g");
  const positions = new Map(listing.lines.map((line, position) => [line, position]));
  const result: Line[] = [];
  let next = 0;
  const addUpTo = (last: number): void => {
    for (; next <= last; next++) {
      const line = listing.lines[next] as ParsedLine;
      if (line.commentAt === undefined || directiveOn(line)) continue;
      for (const fold of typable(line, target.original).match(folds) ?? [""]) {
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

interface TargetListing {
  readonly text: string;
  /** The size of the listing in the original's memory. */
  readonly bytes: number;
  /** The place in the source of each line. */
  readonly origins: readonly (Origin | undefined)[];
}

function fillBlanks(lines: readonly Line[], numbers: readonly number[], ops: readonly Op[]): string[] {
  const values = new Map(lines.flatMap(({ labels }, index) => labels.map((label) => [String(label), numbers[index]])));
  const [first = 0, second = 0] =
    ops.find((op) => op.kind === "table")?.entries.map((label) => values.get(String(label))) ?? [];
  values.set("base", 2 * first - second).set("stride", second - first);
  return lines.map(({ text }) => text.replace(BLANKS, (_, key: string) => String(values.get(key))));
}

/** Lays the ops out as numbered lines. Shorter numbers leave more room, so it tries the fewest digits first. */
export function writeListing(allocation: Allocation, job: Job, digits = 1): TargetListing | undefined {
  const { ops, nameOf } = allocation;
  const { program, target, options, reporter } = job;
  const { start, step, crunch = false } = options;
  const spelling = new Spelling(target, crunch, nameOf, digits);
  const code = packLines(writeStatements(ops, spelling), spelling);
  const lines = options.keepComments ? withComments(code, program, spelling) : code;
  const { min } = target.syntax.lineNumbers;
  const max = Math.min(options.max ?? Infinity, target.syntax.lineNumbers.max);
  const spacing = crunch ? { start: start ?? min, step: step ?? 1 } : { start, step };
  const numbers = spaceOut(lines.length, { above: min - 1, below: max + 1, isFirst: true }, spacing, () => false);
  if (!numbers) {
    const given = (start ?? step) === undefined ? "" : ", with this start and step";
    const range = `from ${min} to ${withCommas(max)}${given}`;
    reporter.refuse(`the listing has ${counted(lines.length, "line")}, and there are too few line numbers ${range}`);
    return undefined;
  }
  const needed = String(numbers.at(-1)).length;
  if (needed > digits) return writeListing(allocation, job, needed);
  const texts = fillBlanks(lines, numbers, ops);
  const { overhead } = target.original;
  return {
    text: texts.map((text, index) => `${numbers[index]}${spelling.gap}${text}\n`).join(""),
    bytes: texts.reduce((sum, text) => sum + text.length + overhead.line, overhead.program),
    origins: lines.map(({ origin }) => origin),
  };
}
