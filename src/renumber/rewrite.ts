import { hasNumber, isNumberAlone, type Listing, textStartOf } from "../parser/listing.js";
import type { ParsedLine } from "../parser/tree.js";
import { destinationsOf } from "../parser/walk.js";
import { matchAt } from "../text/search.js";
import { bodyOf, LINE_END, type SourceLine, skipSpaces, usualLineEnd } from "../text/source.js";
import type { Plan } from "./plan.js";
import type { Row, Rows } from "./rows.js";

/** How a file lines its statements up. */
interface Alignment {
  readonly numbers: "left" | "right";
  /** The width of the numbers' column, which the result may have to widen. */
  readonly width: number;
  /** The spaces between that column and the statements. */
  readonly gap: number;
}

const leadingSpaces = ({ text }: ParsedLine): number => text.search(/[^ ]|$/);
const least = (values: readonly number[]): number => values.reduce((a, b) => Math.min(a, b), Infinity);
const greatest = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 0);

function findAlignment(rows: readonly Row[]): Alignment | undefined {
  const numbered = rows.map(({ line }) => line).filter(hasNumber);
  const unnumbered = (kind: Row["kind"]): number[] =>
    rows.filter((row) => row.kind === kind && !hasNumber(row.line)).map(({ line }) => leadingSpaces(line));
  const statementIndents = unnumbered("statement");
  const indent = least(statementIndents.length > 0 ? statementIndents : unnumbered("comment"));
  if (numbered.length === 0)
    return indent >= 2 && indent < Infinity ? { numbers: "right", width: indent - 1, gap: 1 } : undefined;

  const ends = numbered.map(({ numberEnd }) => numberEnd);
  const width = greatest(ends);
  const column = least(
    numbered
      .filter((line) => !isNumberAlone(line))
      .map(textStartOf)
      .concat(indent),
  );
  const isIndented = indent < Infinity && column > width;
  const gap = column < Infinity ? Math.max(1, column - width) : 1;
  const someNumberIsIndented = numbered.some((line) => leadingSpaces(line) > 0);
  const flushLeft: Alignment = { numbers: "left", width: column - 1, gap: 1 };
  if (least(ends) === width && (isIndented || someNumberIsIndented)) {
    // `10  PRINT` above `    PRINT` leaves its numbers room on the right.
    return someNumberIsIndented || gap === 1 ? { numbers: "right", width, gap } : flushLeft;
  }
  // A few numbers may be too long for the column that the others and the unnumbered statements keep to.
  const overflows =
    statementIndents.length > 0 && numbered.some((line) => line.numberEnd < column && textStartOf(line) === indent);
  return isIndented || (overflows && !someNumberIsIndented) ? flushLeft : undefined;
}

/** The new start of a line, which replaces its text up to `end`. */
interface Margin {
  readonly text: string;
  readonly end: number;
}

/** Spells a line's new number. An unchanged one keeps its leading zeros and spaces. */
function spell(line: ParsedLine, number: number): string {
  return number === line.number ? line.text.slice(skipSpaces(line.text, 0), line.numberEnd) : String(number);
}

function plainMargin(line: ParsedLine, digits: string): Margin {
  if (hasNumber(line)) return { text: line.text.slice(0, skipSpaces(line.text, 0)) + digits, end: line.numberEnd };
  return { text: line.text.startsWith("\t") ? digits : `${digits} `, end: 0 };
}

function alignedMargin(line: ParsedLine, digits: string, { numbers, width, gap }: Alignment, newWidth: number): Margin {
  const field = numbers === "right" ? digits.padStart(newWidth) : digits.padEnd(newWidth);
  if (!hasNumber(line)) return { text: field + " ".repeat(gap), end: Math.min(leadingSpaces(line), width + gap) };
  if (isNumberAlone(line)) return { text: field.trimEnd(), end: line.numberEnd };
  return { text: field, end: Math.max(width, line.numberEnd) };
}

/** Gives each row's margin under the plan. If the file lines its statements up in a column, so does the result. */
function marginsFor(rows: readonly Row[], plan: Plan): (row: Row) => Margin {
  let givesNumbers = false;
  let widest = 0;
  for (const [{ line }, number] of plan) {
    givesNumbers ||= number !== line.number;
    widest = Math.max(widest, spell(line, number).length);
  }
  const alignment = givesNumbers ? findAlignment(rows) : undefined;
  const newWidth = Math.max(alignment?.width ?? 0, widest);
  return (row) => {
    const { line } = row;
    const number = plan.get(row);
    if (number !== undefined) {
      return alignment
        ? alignedMargin(line, spell(line, number), alignment, newWidth)
        : plainMargin(line, spell(line, number));
    }
    if (hasNumber(line)) return { text: line.text.slice(0, line.numberEnd).replace(/\d/g, " "), end: line.numberEnd };
    const movesAlong = alignment && row.kind === "comment" && leadingSpaces(line) > alignment.width;
    return { text: movesAlong ? " ".repeat(newWidth - alignment.width) : "", end: 0 };
  };
}

/** Gives the row's text, with its new margin and with its constant references changed. */
function editRow(row: Row, margin: Margin, newNumberOf: (old: number) => number | undefined): string {
  const { text, statements } = row.line;
  let edited = margin.text;
  let copied = margin.end;
  for (const reference of statements.flatMap(destinationsOf)) {
    const number = reference.kind === "number" ? newNumberOf(reference.value) : undefined;
    if (reference.kind !== "number" || number === undefined || number === reference.value) continue;
    edited += text.slice(copied, reference.at) + number;
    copied = reference.end;
  }
  return edited + text.slice(copied, row.end) + row.suffix;
}

const lineEndOf = (line: SourceLine, source: string): string =>
  matchAt(LINE_END, source, line.offset + line.text.length) ?? "";

/** Finds the blank lines above each line that stays, and those at the end of the file. */
function blankLines(
  source: string,
  listing: Listing,
  rows: readonly Row[],
): { above: Map<SourceLine, string>; last: string } {
  const { start, end } = bodyOf(source);
  const staying = new Set<SourceLine>(rows.map(({ line }) => line));
  const above = new Map<SourceLine, string>();
  let blanks = "";
  let offset = start;
  for (const line of [...listing.lines, ...listing.dropped.map((drop) => drop.line)].sort(
    (a, b) => a.offset - b.offset,
  )) {
    blanks += source.slice(offset, line.offset);
    offset = line.offset + line.text.length + lineEndOf(line, source).length;
    if (blanks === "" || !staying.has(line)) continue;
    above.set(line, blanks);
    blanks = "";
  }
  return { above, last: blanks + source.slice(offset, end) };
}

/** Gives the new text of each row under the plan. */
export function editRows({ rows, byOldNumber }: Rows, plan: Plan): string[] {
  const marginOf = marginsFor(rows, plan);
  return rows.map((row) => editRow(row, marginOf(row), (old) => plan.get(byOldNumber.get(old) as Row)));
}

/** Puts the rows' new texts into the source, and copies all that lies between them. */
export function rewrite(
  source: string,
  listing: Listing,
  rows: readonly Row[],
  texts: readonly string[],
  keepBlankLines: boolean,
): string {
  const { start, end } = bodyOf(source);
  const blanks = keepBlankLines ? blankLines(source, listing, rows) : undefined;
  // Only the file's last line can lack a line end. Wherever it goes, the result ends as the file did.
  const usualEnd = usualLineEnd(source);
  const endsOpen = rows.some(({ line }) => line.offset + line.text.length === end) && !blanks?.last;
  const lines = rows.map((row, index) => {
    const lineEnd = endsOpen && index === rows.length - 1 ? "" : lineEndOf(row.line, source) || usualEnd;
    return (blanks?.above.get(row.line) ?? "") + texts[index] + lineEnd;
  });
  return source.slice(0, start) + lines.join("") + (blanks?.last ?? "") + source.slice(end);
}
