import { directiveOn } from "../language/directives.js";
import type { Program } from "../lowering/instructions.js";
import { isCaptured, isNumberAlone, textStartOf } from "../parser/listing.js";
import type { ParsedLine } from "../parser/tree.js";
import { Claim, type Claims } from "./claims.js";

/** A line of the result. */
export interface Row {
  readonly line: ParsedLine;
  /** This starts as the line's own number, or that of a dropped comment above it, and planning then changes it. */
  number: number | undefined;
  readonly kind: "statement" | "comment" | "captured";
  /** The line's text is kept up to `end`, and `suffix` follows. */
  readonly end: number;
  readonly suffix: string;
}

interface Rows {
  readonly rows: readonly Row[];
  /** For each old line number, the row that a reference to it must now name. */
  readonly byOldNumber: ReadonlyMap<number, Row>;
}

function wholeRow(line: ParsedLine, { dialect }: Program): Row {
  const kind = line.statements.length > 0 ? "statement" : isCaptured(line) ? "captured" : "comment";
  // A label alone would delete its line in a historic dialect.
  const suffix = dialect.syntax.numberAloneDeletes && isNumberAlone(line) ? " REM" : "";
  return { line, number: line.number, kind, end: suffix ? line.numberEnd : line.text.length, suffix };
}

function withoutComment(row: Row, { dialect, blocks }: Program): Row {
  const { text, commentAt, statements } = row.line;
  if (commentAt === undefined) return row;
  const last = statements.at(-1);
  // A line's IF or ELSE needs something after it, and a block's IF must have nothing.
  if ((last?.kind === "if" && !blocks.parts.has(last)) || last?.kind === "else")
    return { ...row, end: commentAt, suffix: "REM" };
  let end = commentAt;
  while (/\s/.test(text.charAt(end - 1)) || text[end - 1] === dialect.syntax.separator) end--;
  return { ...row, end: last?.kind === "label" ? text.indexOf(":", end) + 1 : end };
}

const emptyComment = (row: Row): Row =>
  isNumberAlone(row.line)
    ? { ...row, end: row.line.numberEnd, suffix: " REM" }
    : { ...row, end: textStartOf(row.line), suffix: "REM" };

/** Whether the line is only a label such as `REMARK:` that nothing names, which a number would make a comment. */
function isRemarkAsLabel({ statements }: ParsedLine, { bindings }: Program): boolean {
  const [label, other] = statements;
  if (other || label?.kind !== "label" || !label.name.name.startsWith("REM")) return false;
  return bindings.usesOf(bindings.meaningOf(label.name)).length < 2;
}

/** Drops the comments. A reference to a dropped line goes to the next statement, which may take over its number. */
function strip(all: readonly Row[], program: Program, claims: Claims, targets: ReadonlySet<number>): Rows {
  const rows: Row[] = [];
  const byOldNumber = new Map<number, Row>();
  let nextStatement: Row | undefined;
  for (const row of all.toReversed()) {
    const { number, line } = row;
    const kind = isRemarkAsLabel(line, program) ? "comment" : row.kind;
    const isTarget = number !== undefined && targets.has(number);
    let kept: Row | undefined;
    if (kind === "captured" || claims.on(number) === Claim.print || directiveOn(line)) kept = row;
    else if (kind === "statement") kept = withoutComment(row, program);
    else if (claims.on(number) !== Claim.none || (isTarget && !nextStatement)) kept = emptyComment(row);
    if (kept) rows.push(kept);
    if (kind === "statement") nextStatement = kept;
    const successor = kept ?? (isTarget ? nextStatement : undefined);
    if (number === undefined || !successor) continue;
    byOldNumber.set(number, successor);
    successor.number ??= number;
  }
  return { rows: rows.reverse(), byOldNumber };
}

/** Chooses the lines that the result will have. `targets` are the numbers that constant references name. */
export function chooseRows(program: Program, claims: Claims, targets: Set<number>, stripComments?: boolean): Rows {
  const rows = program.listing.lines.map((line) => wholeRow(line, program));
  if (stripComments) return strip(rows, program, claims, targets);
  const byOldNumber = new Map<number, Row>();
  for (const row of rows) if (row.number !== undefined) byOldNumber.set(row.number, row);
  return { rows, byOldNumber };
}
