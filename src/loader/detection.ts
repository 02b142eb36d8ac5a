import { Flow } from "../analysis/flow.js";
import type { Dialect } from "../language/dialect.js";
import { HISTORIC_DIALECTS, QBASIC } from "../language/dialects.js";
import type { Language, Vocabulary } from "../language/vocabulary.js";
import type { Program } from "../lowering/instructions.js";
import { hasNumber, lacksNumber, textStartOf } from "../parser/listing.js";
import { parseLine } from "../parser/parse.js";
import type { Fault, ParsedLine } from "../parser/tree.js";
import { faultOn, visitAll } from "../parser/walk.js";
import { isStored } from "../resolver/symbols.js";
import { loneLine, type SourceLine } from "../text/source.js";

/** The signs, among a file's errors in the standard dialect, that it is an old listing. Common slips do not count. */
export interface Evidence {
  /** Whether a line that cannot be reached holds prose. */
  readonly hasProse: boolean;
  /** The rows of the errors that are no common slip, and so may be another dialect's way of writing. */
  readonly oddRows: ReadonlySet<number>;
  /** How many lines have a fault, and the names of the main program's arrays. */
  readonly faults: number;
  readonly arrays: ReadonlySet<string>;
}

/** A shorter file may fit a dialect by chance. */
const MIN_LINES = 20;
const MIN_ODD_LINES = 2;

/**
 * Matches a closing full stop, or a mistyped PRINT such as PRN. A real PR is one of its dialect's marks, and is found
 * that way.
 */
const TYPOS_WITH_NO_FIX = /^(?:\.\s*$|PR)/i;

const withoutStrings = (text: string): string => text.replace(/"[^"]*"/g, '""');

const leavesStringOpen = (text: string): boolean => text.split('"').length % 2 === 0;

const isMisspelling = ({ fix }: Fault): boolean => /^[a-z]/i.test(fix?.replacement ?? "");

/** Whether the line is ordinary prose, and not an attempt at a statement. */
function isProse(line: ParsedLine, fault: Fault): boolean {
  if (fault.at !== textStartOf(line) || fault.code === "unmatched-block") return false;
  const text = withoutStrings(line.text.slice(fault.at));
  if (!/\w/.test(text)) return true;
  if (text.includes("=")) return false;
  // A sentence may start with a word that is close to a keyword.
  if (isMisspelling(fault)) return /^(?:[a-z]+\s+){2}[a-z]{2}/i.test(text);
  return (text.match(/[a-z]{2,}/gi) ?? []).length > 1;
}

/** Whether the fault is a common slip that a historic dialect may happen to accept. */
function isSlip({ text }: ParsedLine, fault: Fault): boolean {
  const followsSemicolon = withoutStrings(text.slice(0, fault.at + 1)).includes(";");
  const isTypo = isMisspelling(fault) || TYPOS_WITH_NO_FIX.test(text.slice(fault.at));
  return leavesStringOpen(text) || followsSemicolon || isTypo || fault.code === "unmatched-block";
}

/** Gathers the evidence from a program that was read in the standard dialect. */
export function evidenceIn(program: Program): Evidence {
  const { listing, instructions, errors, faults, bindings } = program;
  const oddRows = new Set<number>();
  const isLong = listing.numbered && listing.lines.filter(hasNumber).length >= MIN_LINES;
  const unjudged = new Set(isLong ? errors.map(({ line }) => line) : []);
  const prose: number[] = [];
  instructions.forEach(({ operation, line }, address) => {
    if (operation.kind !== "fault" || !unjudged.delete(line.row)) return;
    if (isProse(line, operation)) prose.push(address);
    if (!isSlip(line, operation)) oddRows.add(line.row);
  });
  const hasProse = prose.length > 0 && !prose.every(new Flow(program).reachable());
  return { hasProse, oddRows, faults: faults.length, arrays: new Set(bindings.main.arrays.keys()) };
}

/** Whether the evidence is enough to read the file as `reading` does, given that it parses wherever it is reached. */
export function isEnoughEvidence({ hasProse, oddRows }: Evidence, reading: Program): boolean {
  const stillFaulty = reading.faults.filter(({ line }) => oddRows.has(line));
  return hasProse || oddRows.size - stillFaulty.length >= MIN_ODD_LINES;
}

/**
 * Whether at least `count` lines fail in this language. It reads from the end, since a later line replaces an earlier
 * one with the same number, and stops as soon as it knows.
 */
function hasFaults(count: number, lines: readonly SourceLine[], language: Language): boolean {
  const numbers = new Set<number | undefined>();
  let found = 0;
  for (let index = lines.length - 1; index >= 0 && found < count; index--) {
    const line = parseLine(lines[index] as SourceLine, language);
    const fault = faultOn(line);
    const failsToParse = line.number !== undefined && !numbers.has(line.number) && fault && !fault.mendedBy;
    if (failsToParse || (language.dialect.syntax.needsNumbers && lacksNumber(line))) found++;
    numbers.add(line.number);
  }
  return found >= count;
}

/**
 * Whether detection is sure to keep the standard dialect: the evidence is too weak without a mark, and no historic
 * dialect has fewer faults. This is a shortcut for editors, where a half-typed PRINT looks like the mark PR and a full
 * parse in every dialect would be too slow.
 */
export function noHistoricFitsBetter(
  lines: readonly SourceLine[],
  standard: Program,
  evidence: Evidence,
  { vocabularyOf, acceptLabels }: { vocabularyOf(dialect: Dialect): Vocabulary; readonly acceptLabels?: boolean },
): boolean {
  if (evidence.hasProse) return false;
  const failInAll = (count: number, among: readonly SourceLine[]): boolean =>
    HISTORIC_DIALECTS.every((dialect) => hasFaults(count, among, { dialect, vocabulary: vocabularyOf(dialect) }));
  // The lines that fail as standard are tried first, since they are the likeliest to fail in the others too.
  const faulty = standard.faults.map(({ source }) => loneLine(source));
  if (standard.listing.numbered && failInAll(faulty.length, faulty)) return true;
  return !acceptLabels && evidence.oddRows.size < MIN_ODD_LINES && failInAll(faulty.length, lines);
}

/** Each line's first fault, by row. */
function faultsByRow({ instructions }: Program): Map<number, { line: ParsedLine; fault: Fault }> {
  const faults = new Map<number, { line: ParsedLine; fault: Fault }>();
  for (const { operation, line } of instructions) {
    if (operation.kind === "fault" && !faults.has(line.row)) faults.set(line.row, { line, fault: operation });
  }
  return faults;
}

/** Whether qbasic may accept what is wrong with a standard program. It spares an editor a second parse at most keys. */
export function mayNeedQbasic(standard: Program, vocabulary: Vocabulary): boolean {
  return [...faultsByRow(standard).values()].some(({ line, fault }) => {
    if (fault.code === "unmatched-block" || fault.code === "limit") return false;
    return (
      fault !== faultOn(line) || faultOn(parseLine(line, { dialect: QBASIC, vocabulary }))?.message !== fault.message
    );
  });
}

/** Whether a fault of the standard dialect is a common slip, which qbasic happens to read as this line. */
function isSlipInQbasic({ bindings }: Program, line: ParsedLine, fault: Fault): boolean {
  const { at } = fault;
  if (fault.code === "unmatched-block" || /^[<>=] +[<>=]/.test(line.text.slice(at))) return true;
  if (leavesStringOpen(line.text) && at >= line.text.lastIndexOf('"')) return true;
  const statement = line.statements.findLast((each) => each.at <= at);
  if (!statement) return false;
  const items = statement.kind === "print" ? statement.items : [];
  if (items.some((item, index) => item.at === at && item.kind === "value" && items[index - 1]?.kind === "value"))
    return true;
  // QBasic takes `PRINT Hello!` and `SQRT(4)` for a variable and an array, which nothing sets.
  let isUnset = false;
  visitAll(statement, (part) => {
    if (part.kind !== "name" || at < part.at || at > part.at + part.name.length) return;
    const meaning = bindings.meaningOf(part);
    isUnset ||= meaning !== undefined && isStored(meaning) && !meaning.definition;
  });
  return isUnset;
}

/** Whether the qbasic reading gets past an error of the standard one that is more than a common slip. */
export function needsQbasic(standard: Program, qbasic: Program): boolean {
  const [before, after] = [faultsByRow(standard), faultsByRow(qbasic)];
  return qbasic.listing.lines.some((line) => {
    const fault = before.get(line.row)?.fault;
    return fault !== undefined && !after.has(line.row) && !isSlipInQbasic(qbasic, line, fault);
  });
}
