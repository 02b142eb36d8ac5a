// Presents a class's marks as CSV, as JSON, and as text for people to read.
import { printable, printableLines } from "../text/characters.js";
import { addTo } from "../text/search.js";
import { counted, listed, quoted, withCommas } from "../text/wording.js";
import type { Marks, TestMarks } from "./mark.js";

interface Score extends Omit<TestMarks, "run"> {
  /** The first world that was failed. */
  readonly world: string | undefined;
}

/** One student's marks, without the dialogues and worlds, so that a large class takes little room. */
export interface SheetRow extends Pick<Marks, "marks" | "outOf" | "problem"> {
  readonly student: string;
  readonly file: string;
  /** The number by which a course system knows the student. */
  readonly id?: string | undefined;
  readonly tests: readonly Score[];
}

export function rowOf(student: string, file: string, { marks, outOf, problem, tests }: Marks, id?: string): SheetRow {
  const scores = tests.map(({ run, ...test }) => ({ ...test, world: run?.task?.name }));
  return { student, file, id, marks, outOf, problem, tests: scores };
}

/** The library escapes a formula only at the very start of a cell, but a spreadsheet may trim spaces first. */
const INDENTED_FORMULA = /^[^\S\t]\s*[=+\-@]/;

/** Writes RFC 4180, with the byte-order mark that Excel needs to read UTF-8. */
export async function sheetAsCsv(testNames: readonly string[], rows: readonly SheetRow[]): Promise<string> {
  const { stringify } = await import("csv-stringify/browser/esm/sync");
  const hasIds = rows.some(({ id }) => id !== undefined);
  const records = rows.map(({ student, id = "", tests, marks, outOf, problem = "" }) => {
    return [student, ...tests.map((test) => test.marks), marks, outOf, problem, ...(hasIds ? [id] : [])];
  });
  const header = ["student", ...testNames, "total", "out of", "problem", ...(hasIds ? ["id"] : [])];
  return stringify([header, ...records], {
    bom: true,
    record_delimiter: "windows",
    escape_formulas: true,
    // Some spreadsheets also split cells at a semicolon or a tab, and what follows one must not start a formula.
    quoted_match: /[;\t\n]/,
    cast: { string: (text) => printableLines(text).replace(INDENTED_FORMULA, "'$&") },
  });
}

/** A test may be worth no marks, so its reason shows that it failed. A bonus that was not earned is no failure. */
const failedTests = ({ tests }: SheetRow): Score[] =>
  tests.filter(({ reason, bonus }) => reason !== undefined && !bonus);

/** `passed`, `failed` and `failures` count and list tests. A bonus that was not earned is in none of them. */
export function rowAsJson(row: SheetRow): object {
  const { file, student, id, marks, outOf, problem = null } = row;
  const passed = row.tests.filter(({ reason }) => reason === undefined).length;
  const failures = failedTests(row).map(({ name, world = name, reason }) => ({ world, reason }));
  const tests = row.tests.map(({ name, marks, outOf, reason = null, line = null }) => {
    return { name, marks, outOf, reason, line };
  });
  return { file, passed, failed: failures.length, failures, student, id, marks, outOf, problem, tests };
}

/** Marks from a bonus do not make up for a failed test. */
export const hasFullMarks = (row: SheetRow): boolean =>
  row.problem === undefined && failedTests(row).every(({ outOf }) => outOf === 0);

type Paint = (verdict: "PASS" | "FAIL") => string;
const MOST_TESTS_NAMED = 3;

const asLines = (lines: readonly string[]): string => lines.map((line) => `${printable(line)}\n`).join("");

function heading(row: SheetRow, paint: Paint, remark = ""): string {
  const text = `${row.student}: ${row.marks} of ${counted(row.outOf, "mark")}${remark && ` (${remark})`}`;
  return `${paint(hasFullMarks(row) ? "PASS" : "FAIL")} ${asLines([text])}`;
}

export function studentLine(row: SheetRow, paint: Paint): string {
  const failed = failedTests(row).map(({ name }) => quoted(name));
  const remark = failed.length > 0 ? `failed ${listed(failed, "and", MOST_TESTS_NAMED)}` : "";
  return heading(row, paint, row.problem ?? remark);
}

const titleOf = ({ name, bonus }: Score): string => (bonus ? `${name} (bonus)` : name);

/** Gives every reason and hint, for a student who is marked alone. */
export function studentInFull(row: SheetRow, paint: Paint): string {
  const reasons = row.tests.flatMap((test) => {
    const hint = test.hint ? `hint: ${test.hint}`.split("\n").map((line) => `    ${line}`) : [];
    return test.reason === undefined ? [] : [`  ${titleOf(test)}: ${test.reason}`, ...hint];
  });
  return heading(row, paint) + asLines(row.problem === undefined ? reasons : [`  ${row.problem}`]);
}

/** Lists each test that students failed, with its causes, the commonest first, and an example of each. */
export function causesAsText(rows: readonly SheetRow[]): string {
  const marked = rows.filter(({ problem }) => problem === undefined);
  const unmarked = rows.filter(({ problem }) => problem !== undefined);
  function group(title: string, among: readonly SheetRow[], index: number): string[] {
    const examples = new Map<string, string[]>();
    for (const { student, tests } of among) {
      const { reason, cause = reason } = tests[index] ?? {};
      if (cause !== undefined) addTo(examples, cause, `${student}: ${reason}`);
    }
    const causes = [...examples].sort(([, a], [, b]) => b.length - a.length);
    const lines = causes.flatMap(([cause, all]) => [
      `  ${counted(all.length, "student")}: ${cause}`,
      `    such as ${all[0]}`,
    ]);
    return lines.length > 0 ? ["", title, ...lines] : [];
  }
  const byTest = (rows[0]?.tests ?? []).flatMap((test, index) =>
    group(`Failed ${titleOf({ ...test, name: quoted(test.name) })}:`, marked, index),
  );
  return asLines([...byTest, ...group("Not marked:", unmarked, 0)]);
}

export function totalsAsText(rows: readonly SheetRow[]): string {
  const full = rows.filter(hasFullMarks).length;
  const none = rows.filter((row) => row.marks === 0 && !hasFullMarks(row)).length;
  const mean = Number((rows.reduce((sum, { marks }) => sum + marks, 0) / rows.length).toFixed(1));
  const shares = `${withCommas(full)} with full marks, ${withCommas(rows.length - full - none)} with some, ${withCommas(none)} with none`;
  return `\n${counted(rows.length, "student")}: ${shares}. The mean is ${mean} of ${rows[0]?.outOf}.\n`;
}
