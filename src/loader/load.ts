// The loader takes the text of a file and gives a `Program`, with the dialect that it chose and the reason. It never
// throws for a bad program, whose errors are in the result.
//
// An option decides the dialect, or else a `REM @dialect` line does. Otherwise the file is read as standard, and the
// historic dialects are tried only if that gives errors. One is chosen if the file has a mark of it, such as `PR`,
// and has fewer faults in it. Failing that, one is chosen if every reachable line parses in it and the errors looked
// more like an old listing's than like a learner's slips. A file that no historic dialect claims is read as qbasic if
// it needs that dialect, or has a mark of it.
//
// - load.ts chooses the dialect and runs the stages. Its second half weighs the errors of the standard reading.
// - marks.ts finds the marks of QBasic, and what outweighs them.
// - dialect-hints.ts words the notes that tell the user about the choice.

import { Flow } from "../analysis/flow.js";
import type { Dialect } from "../language/dialect.js";
import { dialectNamed, HISTORIC_DIALECTS, notADialect, QBASIC, STANDARD } from "../language/dialects.js";
import { findDirective } from "../language/directives.js";
import type { Language, Vocabulary } from "../language/vocabulary.js";
import type { Program } from "../lowering/instructions.js";
import { link } from "../lowering/link.js";
import { arrangeLines, hasNumber, lacksNumber, textStartOf } from "../parser/listing.js";
import { parseLine } from "../parser/parse.js";
import { parseLines } from "../parser/parse-file.js";
import type { Fault, ParsedLine } from "../parser/tree.js";
import { faultOn, visitAll } from "../parser/walk.js";
import { isStored } from "../resolver/symbols.js";
import type { CodePage } from "../text/codecs.js";
import { type Diagnostic, diagnose } from "../text/diagnostic.js";
import { type DecodedText, decode } from "../text/encoding.js";
import { FILE_TOO_LARGE, LIMITS } from "../text/limits.js";
import { loneLine, type SourceLine, splitLines } from "../text/source.js";
import { isMarkedAsQbasic, isUnlikeQbasic, withDoubts } from "./marks.js";

export interface LoadOptions {
  readonly file: string;
  readonly vocabularyOf: (dialect: Dialect) => Vocabulary;
  /** Overrides the file's directive and any detection. */
  readonly dialect?: Dialect | undefined;
  /** Whether a historic dialect may have unnumbered statements, as it may for renumbering. */
  readonly acceptLabels?: boolean;
  /** Whether to skip looking for a `suggestion`, which takes a parse in every dialect. */
  readonly skipsSuggestion?: boolean;
}

export interface Loaded {
  readonly program: Program;
  /** It is "user" when an option or a directive named the dialect. */
  readonly chosenBy: "user" | "detection" | "default";
  /** Another dialect that the file may be written in, if it has errors in the standard one. */
  readonly suggestion?: Dialect | undefined;
}

/** A historic dialect is chosen by its marks only if at most this share of the lines fail to parse in it. */
const MAX_FAULTY_SHARE = 1 / 10;

/** Parses and links lines in one dialect. A program that passes a size limit comes back empty, with just that error. */
export function buildProgram(lines: readonly SourceLine[], dialect: Dialect, options: LoadOptions): Program {
  const language = { dialect, vocabulary: options.vocabularyOf(dialect) };
  const parsed = parseLines(lines, language);
  if (!Array.isArray(parsed)) return refuse(parsed, options).program;
  return link(arrangeLines(parsed, dialect, options.acceptLabels ?? false), language);
}

function refuse(error: Diagnostic, options: LoadOptions): Loaded {
  return { program: { ...buildProgram([], STANDARD, options), faults: [error], errors: [error] }, chosenBy: "user" };
}

function hasMark({ listing, dialect }: Program, arrays: ReadonlySet<string>): boolean {
  // USR( is no mark where it is an array.
  const marks = dialect.syntax.marks.filter((mark) => !arrays.has(mark));
  return listing.lines.some(
    (line) => line.number !== undefined && line.features.some(({ feature }) => marks.includes(feature)),
  );
}

function parsesWhereReached(program: Program): boolean {
  if (program.errors.length > 0) return false;
  const isReached = new Flow(program).reachable();
  return program.instructions.every(({ operation }, address) => operation.kind !== "fault" || !isReached(address));
}

/** Returns the standard program if no other dialect need be tried. Detection works only on numbered lines. */
function tryStandard(lines: SourceLine[], options: LoadOptions): Loaded | Evidence {
  const program = buildProgram(lines, STANDARD, options);
  const worthTrying = options.acceptLabels ? program.listing.lines.length > 0 : program.addresses.size > 0;
  if (program.errors.length === 0 || !worthTrying) return { program, chosenBy: "default" };
  const evidence = evidenceIn(program);
  const staysStandard = options.skipsSuggestion && noHistoricFitsBetter(lines, program, evidence, options);
  return staysStandard ? { program, chosenBy: "default" } : evidence;
}

/** Looks for a historic dialect that fits. The best reading is made twice, so that only one is held at a time. */
function detect(lines: readonly SourceLine[], standard: Evidence, options: LoadOptions): Loaded {
  const trials = HISTORIC_DIALECTS.map((dialect) => {
    const program = buildProgram(lines, dialect, options);
    const isMarked = hasMark(program, standard.arrays);
    const hasEvidence = isEnoughEvidence(standard, program);
    return { dialect, faults: program.faults.length, isMarked, runs: parsesWhereReached(program), hasEvidence };
  });
  const [marked] = trials.filter(({ isMarked }) => isMarked).sort((a, b) => a.faults - b.faults);
  if (marked && marked.faults < standard.faults && marked.faults <= lines.length * MAX_FAULTY_SHARE) {
    return { program: buildProgram(lines, marked.dialect, options), chosenBy: "detection" };
  }
  const fitting = trials.find(({ runs }) => runs);
  if (fitting?.hasEvidence) return { program: buildProgram(lines, fitting.dialect, options), chosenBy: "detection" };
  const suggestion = (marked ?? fitting)?.dialect;
  return { program: buildProgram(lines, STANDARD, options), chosenBy: "default", suggestion };
}

/** Gives the qbasic reading of a file that would otherwise be standard, if the file needs it or has a mark of it. */
function tryQbasic(lines: readonly SourceLine[], standard: Program, options: LoadOptions): Program | undefined {
  const mayNeedIt = standard.errors.length > 0 && mayNeedQbasic(standard, options.vocabularyOf(QBASIC));
  if (!mayNeedIt && !isMarkedAsQbasic(standard)) return undefined;
  const qbasic = buildProgram(lines, QBASIC, options);
  // An aliased argument is no sign that the file is standard, where it would silently give another result.
  const errors = qbasic.errors.filter(({ code }) => code !== "aliased-argument").length;
  if (errors > standard.errors.length) return undefined;
  if (errors > 0 && isUnlikeQbasic(qbasic)) return undefined;
  return !mayNeedIt || needsQbasic(standard, qbasic) || isMarkedAsQbasic(qbasic) ? qbasic : undefined;
}

/** Reads a text in the dialect that the options, its directive or its way of writing call for. */
export function loadProgram(text: string, options: LoadOptions): Loaded {
  const { file } = options;
  if (text.length > LIMITS.fileBytes)
    return refuse(diagnose("error", "limit", loneLine("", file), 0, FILE_TOO_LARGE), options);
  const lines = splitLines(text, file, LIMITS.lines + 1);
  const directive = options.dialect ? undefined : findDirective(lines, "dialect");
  const dialect = directive ? dialectNamed(directive.value) : options.dialect;
  if (dialect) return { program: buildProgram(lines, dialect, options), chosenBy: "user" };
  if (directive) {
    const { line, at, value } = directive;
    return refuse(diagnose("error", "unknown-dialect", line, at, notADialect(value)), options);
  }
  const standard = tryStandard(lines, options);
  const loaded = "program" in standard ? standard : detect(lines, standard, options);
  if (loaded.chosenBy !== "default") return loaded;
  const qbasic = tryQbasic(lines, loaded.program, options);
  return qbasic ? { program: qbasic, chosenBy: "detection" } : { ...loaded, program: withDoubts(loaded.program) };
}

/**
 * Decodes a program that is not Unicode again in code page 437, if its dialect has that one. It is left as it was if
 * that gives more errors, as the curved quotes of Windows-1252 would.
 */
export function inOwnCodePage(bytes: Uint8Array, decoded: DecodedText, options: LoadOptions): DecodedText {
  if (decoded.encoding !== "windows-1252") return decoded;
  const tried = ({ text }: DecodedText): { codePage: CodePage | undefined; errors: number } => {
    const { dialect, errors } = loadProgram(text, { ...options, skipsSuggestion: true }).program;
    return { codePage: dialect.codePage, errors: errors.length };
  };
  const other = decode(bytes, "cp437");
  const { codePage, errors } = tried(other);
  return codePage === other.encoding && (errors === 0 || errors <= tried(decoded).errors) ? other : decoded;
}

/** The signs, among a file's errors in the standard dialect, that it is an old listing. Common slips do not count. */
interface Evidence {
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

/** Matches a closing full stop, or a mistyped PRINT such as PRN. A real PR is found as a mark. */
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

function evidenceIn(program: Program): Evidence {
  const { listing, errors, faults, bindings } = program;
  const isLong = listing.numbered && listing.lines.filter(hasNumber).length >= MIN_LINES;
  const rows = new Set(isLong ? errors.map(({ line }) => line) : []);
  const judged = [...faultsByRow(program).values()].filter(({ line }) => rows.has(line.row));
  const oddRows = new Set(judged.filter(({ line, fault }) => !isSlip(line, fault)).map(({ line }) => line.row));
  const prose = judged.filter(({ line, fault }) => isProse(line, fault)).map(({ address }) => address);
  const hasProse = prose.length > 0 && !prose.every(new Flow(program).reachable());
  return { hasProse, oddRows, faults: faults.length, arrays: new Set(bindings.main.arrays.keys()) };
}

/** Whether the evidence is enough to read the file as `reading` does, given that it parses wherever it is reached. */
function isEnoughEvidence({ hasProse, oddRows }: Evidence, reading: Program): boolean {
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
function noHistoricFitsBetter(
  lines: SourceLine[],
  standard: Program,
  evidence: Evidence,
  options: LoadOptions,
): boolean {
  const { vocabularyOf, acceptLabels } = options;
  if (evidence.hasProse) return false;
  const failInAll = (count: number, among: readonly SourceLine[]): boolean =>
    HISTORIC_DIALECTS.every((dialect) => hasFaults(count, among, { dialect, vocabulary: vocabularyOf(dialect) }));
  // The lines that fail as standard are tried first, since they are the likeliest to fail in the others too.
  const faulty = standard.faults.map(({ source }) => loneLine(source));
  if (standard.listing.numbered && failInAll(faulty.length, faulty)) return true;
  return !acceptLabels && evidence.oddRows.size < MIN_ODD_LINES && failInAll(faulty.length, lines);
}

/** Each line's first fault, by row. */
function faultsByRow({ instructions }: Program): Map<number, { line: ParsedLine; fault: Fault; address: number }> {
  const faults: ReturnType<typeof faultsByRow> = new Map();
  instructions.forEach(({ operation, line }, address) => {
    if (operation.kind === "fault" && !faults.has(line.row)) faults.set(line.row, { line, fault: operation, address });
  });
  return faults;
}

/** Whether qbasic may accept what is wrong with a standard program. It spares an editor a second parse at most keys. */
function mayNeedQbasic(standard: Program, vocabulary: Vocabulary): boolean {
  return [...faultsByRow(standard).values()].some(({ line, fault }) => {
    if (fault.code === "unmatched-block" || fault.code === "limit") return false;
    if (fault !== faultOn(line)) return true;
    return faultOn(parseLine(line, { dialect: QBASIC, vocabulary }))?.message !== fault.message;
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
function needsQbasic(standard: Program, qbasic: Program): boolean {
  const [before, after] = [faultsByRow(standard), faultsByRow(qbasic)];
  return qbasic.listing.lines.some((line) => {
    const fault = before.get(line.row)?.fault;
    return fault !== undefined && !after.has(line.row) && !isSlipInQbasic(qbasic, line, fault);
  });
}
