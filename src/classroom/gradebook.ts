// Fills a class's marks into a sheet that a course system exported. Only the cells of those marks are rewritten, so the
// rest keeps its quotes, delimiter, line ends and encoding.
import { encode } from "../text/encoding.js";
import { decodeFile } from "../text/file-text.js";
import { addTo } from "../text/search.js";
import { listed, quoted } from "../text/wording.js";
import type { SheetRow } from "./sheet.js";
import { IntakeError } from "./zip.js";

type Marked = Pick<SheetRow, "student" | "id" | "marks" | "outOf">;

export interface Gradebook {
  /** `unmatched` has a sentence for each student whose mark was not filled in, with the reason. */
  fill(students: readonly Marked[]): { readonly bytes: Uint8Array; readonly unmatched: string[] };
}

interface Row {
  /** Counted from 1, as a spreadsheet counts. */
  readonly number: number;
  readonly cells: readonly string[];
  /** Where each cell starts in the text, and then where one more would. */
  readonly starts: readonly number[];
}

const DELIMITERS = [",", ";", "\t", "|"];
/** The headings of Moodle's grading worksheet, in lower case. */
const MOODLE = { id: "identifier", grade: "grade", maximum: "maximum grade", team: "group" };
const NAME_HEADING = /name|student|pupil|user|login|mail|\bid\b/;
const LONGEST_NAME = 200;
const MOST_HEADINGS_NAMED = 12;

const plain = (cell = ""): string => cell.normalize().replace(/\s+/g, " ").trim().toLowerCase();
const inQuotes = (cell: string): string => `"${cell.replaceAll('"', '""')}"`;

/** The words of a name, without case, accents or punctuation. A short number is nobody's name. */
function wordsOf(name: string): string[] {
  if (name.length > LONGEST_NAME || !/\p{L}|\d{4}/u.test(name)) return [];
  const bare = name.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return bare.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The words run together, starting from each in turn, so that "Okafor, Ada" is also "Ada Okafor" and "okaforada". */
function spellingsOf(name: string): string[] {
  return wordsOf(name).map((_, first, words) => [...words.slice(first), ...words.slice(0, first)].join(""));
}

function placeCells(records: readonly string[][], text: string): Row[] {
  let at = text.startsWith("\uFEFF") ? 1 : 0;
  return records.map((cells, index) => {
    const starts = [at];
    for (const cell of cells) {
      const written = text[at] === '"' ? inQuotes(cell) : cell;
      if (!text.startsWith(written, at)) throw new IntakeError(`row ${index + 1} has a quotation mark out of place`);
      at += written.length + 1;
      starts.push(at);
    }
    if (text.startsWith("\r\n", at - 1)) at++;
    return { number: index + 1, cells, starts };
  });
}

/** Finds the delimiter with which some row has this heading, and gives the rows from that one on. */
async function tableIn(text: string, column: string): Promise<{ delimiter: string; rows: Row[] }> {
  const { parse } = await import("csv-parse/browser/esm/sync");
  let widest: string[] = [];
  let fault: string | undefined;
  for (const delimiter of DELIMITERS) {
    const options = { delimiter, record_delimiter: ["\r\n", "\n", "\r"], relax_column_count: true, relax_quotes: true };
    let records: string[][];
    try {
      records = text.includes(delimiter) ? parse(text.replace(/^\uFEFF/, ""), options) : [];
    } catch {
      fault = "it has a quotation mark that is never closed";
      continue;
    }
    const isHeading = (cell: string): boolean => plain(cell) === plain(column);
    const first = records.findIndex((cells) => cells.length > 1 && cells.some(isHeading));
    if (first >= 0) return { delimiter, rows: placeCells(records, text).slice(first) };
    for (const cells of records.slice(0, 5)) if (cells.length > widest.length) widest = cells;
  }
  const headings = listed(widest.map(quoted), "and", MOST_HEADINGS_NAMED);
  const advice = headings ? `; name the column for the marks, from ${headings}` : "";
  throw new IntakeError(fault ?? `it has no column ${quoted(column)}${advice}`);
}

function indexBy(rows: readonly Row[], keysOf: (cells: readonly string[]) => string[]): (key?: string) => Row[] {
  const index = new Map<string | undefined, Row[]>();
  for (const row of rows) for (const key of new Set(keysOf(row.cells))) addTo(index, key, row);
  return (key) => (key && index.get(key)) || [];
}

/** Moodle's worksheet starts each row with the same word and an id, in any language: "Participant 4100". */
function isWorksheet(rows: readonly Row[]): boolean {
  const words = rows.flatMap(({ cells }) => (plain(cells[0]) ? [/^(\p{L}\D+)\d+$/u.exec(plain(cells[0]))?.[1]] : []));
  return words.length > 0 && words.every((word) => word !== undefined && word === words[0]);
}

/** Finds the worksheet's maximum, which follows the grade and is the same in every row, with its decimals. */
function maximumColumnOf(headings: readonly string[], rows: readonly Row[], target: number): number {
  if (headings[target] === MOODLE.grade && headings.includes(MOODLE.maximum)) return headings.indexOf(MOODLE.maximum);
  const maxima = rows.flatMap(({ cells }) => (plain(cells[0]) ? plain(cells[target + 1]) : []));
  const [first = "", ...others] = new Set(maxima);
  return isWorksheet(rows) && others.length === 0 && /^[1-9]\d*[.,]0+$/.test(first) ? target + 1 : -1;
}

/** Gives each row to the one student that it is surely for, and lists the students who are left. */
function match(
  students: readonly Marked[],
  headings: readonly string[],
  rows: readonly Row[],
): { owners: Map<Row, Marked>; unmatched: string[] } {
  const isMoodle = headings.includes(MOODLE.id);
  const headedId = headings.indexOf(isMoodle ? MOODLE.id : "id");
  const idColumn = headedId < 0 && isWorksheet(rows) ? 0 : headedId;
  const hasNameHeading = headings.some((heading) => NAME_HEADING.test(heading));
  const withId = indexBy(rows, (cells) => /(?<!\d)\d+$/.exec(plain(cells[idColumn]))?.slice() ?? []);
  const teamColumn = isMoodle ? headings.indexOf(MOODLE.team) : -1;
  const inTeam = indexBy(rows, (cells) => [wordsOf(cells[teamColumn] ?? "").join("")]);
  const withName = indexBy(rows, (cells) => {
    const names = cells.filter((_, column) => !hasNameHeading || NAME_HEADING.test(headings[column] ?? ""));
    // A first name and a last name may lie in neighbouring columns.
    return names
      .flatMap((name, at) => [name.replace(/@.*/s, ""), `${name} ${names[at + 1] ?? ""}`])
      .flatMap(spellingsOf);
  });

  function rowsFor({ student, id }: Marked): Row[] | string {
    const name = wordsOf(student.replace(/(?:\.(?:bas|txt|zip|docx?|rtf|odt))+$/i, "")).join("");
    // A team's id is not a student's, though it may be the same number.
    if (inTeam(name).length > 0) return inTeam(name);
    const [byId, byName] = [withId(id), withName(name)];
    if (byId[0] && byName[0] && !byName.includes(byId[0])) return "the id and the name are in different rows";
    const found = byId.length > 0 ? byId : byName;
    const numbers = found.map(({ number }) => number);
    if (found.length > 1) return `rows ${listed(numbers, "and", 4)} all match`;
    return found.length > 0 ? found : "no row matches";
  }

  const found = students.map((student) => ({ student, own: rowsFor(student) }));
  const claimants = new Map<Row, Marked[]>();
  for (const { student, own } of found) if (Array.isArray(own)) for (const row of own) addTo(claimants, row, student);
  const owners = new Map<Row, Marked>();
  const unmatched: string[] = [];
  for (const { student, own } of found) {
    const isSure = Array.isArray(own) && own.every((row) => claimants.get(row)?.length === 1);
    const why = Array.isArray(own) ? "another student matches the same row" : own;
    if (isSure) for (const row of own) owners.set(row, student);
    else unmatched.push(`${student.student} (${student.marks} of ${student.outOf}) was not filled in: ${why}`);
  }
  return { owners, unmatched };
}

/**
 * Reads Moodle's grading worksheet, or any sheet that has the `column` for the marks. It throws an `IntakeError` for one
 * that cannot be filled in, so call it before the class is marked.
 */
export async function readGradebook(bytes: Uint8Array, column: string = "Grade"): Promise<Gradebook> {
  const decoded = decodeFile(bytes);
  if ("refusal" in decoded) throw new IntakeError(decoded.refusal.replace("plain text", "CSV"));
  const { text } = decoded;
  const { delimiter, rows: table } = await tableIn(text, column);
  const headings = table[0]?.cells.map(plain) ?? [];
  const rows = table.slice(1);
  const target = headings.indexOf(plain(column));
  if (target !== headings.lastIndexOf(plain(column))) throw new IntakeError(`it has two columns ${quoted(column)}`);
  const long = rows.find(({ cells }) => cells.slice(headings.length).some((cell) => plain(cell)));
  if (long) throw new IntakeError(`row ${long.number} has more cells than there are headings`);
  if (headings.includes(MOODLE.id) && headings[target + 1] === "scale")
    throw new IntakeError("its grades are on a scale of words; give the assignment a maximum in points");
  const maximumColumn = maximumColumnOf(headings, rows, target);

  /** Gives the mark as the row should hold it. Moodle refuses one above its maximum, as a bonus could make it. */
  function markFor({ marks, outOf }: Marked, { number, cells }: Row): string {
    const written = plain(cells[maximumColumn]);
    if (maximumColumn >= 0 && !/^\d+(?:[.,](?:\d\d?|0+))?$/.test(written))
      throw new IntakeError(`the maximum grade in row ${number}, ${quoted(written)}, is not a plain number`);
    const value = written ? Number(written.replace(",", ".")) * Math.min(1, marks / outOf || 0) : marks;
    const hasComma = /[.,]/.test(written) ? written.includes(",") : delimiter === ";";
    return String(Number(value.toFixed(2))).replace(".", hasComma ? "," : ".");
  }

  return {
    fill(students) {
      const { owners, unmatched } = match(students, headings, rows);
      let filled = "";
      let copied = 0;
      for (const row of rows) {
        const student = owners.get(row);
        if (!student) continue;
        const mark = markFor(student, row);
        // A row may stop short of the column.
        const end = (row.starts[target + 1] ?? row.starts.at(-1) ?? 0) - 1;
        const missing = Math.max(0, target + 1 - row.cells.length);
        const start = missing > 0 ? end : (row.starts[target] ?? 0);
        const cell = text[start] === '"' || mark.includes(delimiter) ? inQuotes(mark) : mark;
        filled += text.slice(copied, start) + delimiter.repeat(missing) + cell;
        copied = end;
      }
      return { bytes: encode({ ...decoded, text: filled + text.slice(copied) }), unmatched };
    },
  };
}
