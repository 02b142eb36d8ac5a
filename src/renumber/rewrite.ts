import { hasNumber, isNumberAlone, type Listing, textStartOf } from "../parser/listing.js";
import type { ParsedLine } from "../parser/tree.js";
import { destinationsOf } from "../parser/walk.js";
import { matchAt } from "../text/search.js";
import { bodyOf, LINE_END, type SourceLine, skipSpaces, usualLineEnd } from "../text/source.js";
import type { Row } from "./rows.js";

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
  const starts = numbered.filter((line) => !isNumberAlone(line)).map(textStartOf);
  const column = Math.min(indent, least(starts));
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

/** Spells a row's new number, if it has one. An unchanged one keeps its leading zeros and spaces. */
function digitsOf({ line, number }: Row): string {
  if (number === undefined) return "";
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

/** Gives each row's new margin. If the file lines its statements up in a column, so does the result. */
function marginsFor(rows: readonly Row[]): (row: Row) => Margin {
  const givesNumbers = rows.some(({ line, number }) => number !== undefined && number !== line.number);
  const alignment = givesNumbers ? findAlignment(rows) : undefined;
  const newWidth = alignment ? Math.max(alignment.width, greatest(rows.map((row) => digitsOf(row).length))) : 0;
  return (row) => {
    const [{ line }, digits] = [row, digitsOf(row)];
    if (digits) return alignment ? alignedMargin(line, digits, alignment, newWidth) : plainMargin(line, digits);
    if (hasNumber(line)) return { text: line.text.slice(0, line.numberEnd).replace(/\d/g, " "), end: line.numberEnd };
    const movesAlong = alignment && row.kind === "comment" && leadingSpaces(line) > alignment.width;
    return { text: movesAlong ? " ".repeat(newWidth - alignment.width) : "", end: 0 };
  };
}

/** Gives each row's text, with its new margin and with its constant references changed. */
export function editRows(rows: readonly Row[], byOldNumber: ReadonlyMap<number, Row>): string[] {
  const marginOf = marginsFor(rows);
  return rows.map((row) => {
    const { text, statements } = row.line;
    let { text: edited, end: copied } = marginOf(row);
    for (const reference of statements.flatMap(destinationsOf)) {
      const number = reference.kind === "number" ? byOldNumber.get(reference.value)?.number : undefined;
      if (reference.kind !== "number" || number === undefined || number === reference.value) continue;
      edited += text.slice(copied, reference.at) + number;
      copied = reference.end;
    }
    return edited + text.slice(copied, row.end) + row.suffix;
  });
}

const lineEndOf = (line: SourceLine, source: string): string =>
  matchAt(LINE_END, source, line.offset + line.text.length) ?? "";

/** Finds the blank lines above each line that stays. Those at the end of the file are under undefined. */
function blankLines(source: string, listing: Listing, rows: readonly Row[]): Map<SourceLine | undefined, string> {
  const all = [...listing.lines, ...listing.dropped.map(({ line }) => line)].sort((a, b) => a.offset - b.offset);
  const staying = new Set<SourceLine>(rows.map(({ line }) => line));
  const above = new Map<SourceLine | undefined, string>();
  let { start: offset, end } = bodyOf(source);
  let blanks = "";
  for (const line of all) {
    blanks += source.slice(offset, line.offset);
    offset = line.offset + line.text.length + lineEndOf(line, source).length;
    if (blanks === "" || !staying.has(line)) continue;
    above.set(line, blanks);
    blanks = "";
  }
  return above.set(undefined, blanks + source.slice(offset, end));
}

/** Puts the rows' new texts into the source. With its listing, the blank lines between them are copied too. */
export function rewrite(source: string, rows: readonly Row[], texts: readonly string[], listing?: Listing): string {
  const { start, end } = bodyOf(source);
  const blanks = listing && blankLines(source, listing, rows);
  const last = blanks?.get(undefined) ?? "";
  // Only the file's last line can lack a line end. Wherever it goes, the result ends as the file did.
  const usualEnd = usualLineEnd(source);
  const endsOpen = rows.some(({ line }) => line.offset + line.text.length === end) && !last;
  const lines = rows.map(({ line }, index) => {
    const lineEnd = endsOpen && index === rows.length - 1 ? "" : lineEndOf(line, source) || usualEnd;
    return (blanks?.get(line) ?? "") + texts[index] + lineEnd;
  });
  return source.slice(0, start) + lines.join("") + last + source.slice(end);
}
