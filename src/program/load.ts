import { type Diagnostic, diagnose } from "../syntax/diagnostic.js";
import { type Dialect, dialectNamed, HISTORIC_DIALECTS, notADialect, STANDARD } from "../syntax/dialects.js";
import { findDirective } from "../syntax/directives.js";
import { FILE_TOO_LARGE, LIMITS } from "../syntax/limits.js";
import { parseLine } from "../syntax/parse.js";
import { loneLine, type SourceLine, splitLines } from "../syntax/source.js";
import type { Signature, Vocabulary } from "../syntax/vocabulary.js";
import { Flow } from "./flow.js";
import { link } from "./link.js";
import { arrangeLines } from "./listing.js";
import { instructionAt, type Program } from "./program.js";

export interface LoadOptions<Word extends Signature = Signature> {
  readonly file: string;
  readonly vocabularyOf: (dialect: Dialect) => Vocabulary<Word>;
  /** Overrides the file's directive and marks. */
  readonly dialect?: Dialect | undefined;
  /** Whether a historic dialect may have unnumbered statements, as it may for renumbering. */
  readonly acceptLabels?: boolean;
}

export interface Loaded<Word extends Signature = Signature> {
  readonly program: Program<Word>;
  /** The user chooses by an option or a directive. */
  readonly chosenBy: "user" | "marks" | "default";
  /** For a file with errors in the standard dialect: another that it may be written in. */
  readonly suggestion?: Dialect | undefined;
}

/** A historic dialect is chosen by its marks only if at most this share of the lines fail to parse in it. */
const MOST_FAULTY_SHARE = 1 / 10;

export function buildProgram<Word extends Signature>(
  lines: readonly SourceLine[],
  dialect: Dialect,
  options: LoadOptions<Word>,
): Program<Word> {
  const language = { dialect, vocabulary: options.vocabularyOf(dialect) };
  const parsed = lines.map((line) => parseLine(line, language));
  return link(arrangeLines(parsed, dialect, options.acceptLabels ?? false), language);
}

function refuse<Word extends Signature>(error: Diagnostic, options: LoadOptions<Word>): Loaded<Word> {
  return { program: { ...buildProgram([], STANDARD, options), faults: [error], errors: [error] }, chosenBy: "user" };
}

function hasMark({ listing, dialect }: Program, standard: Program): boolean {
  // USR( is no mark where it is an array.
  const marks = dialect.marks.filter((mark) => !standard.names.dimensioned.has(mark));
  return listing.lines.some(
    (line) => line.number !== undefined && line.habits.some(({ habit }) => marks.includes(habit)),
  );
}

function parsesWhereReached(program: Program): boolean {
  if (program.errors.length > 0) return false;
  const reached = [...new Flow(program).reachableFrom([0], true)];
  return reached.every((address) => instructionAt(program, address).statement.kind !== "fault");
}

/** Looks for a historic dialect that fits a file which has errors in the standard one. */
function detect<Word extends Signature>(
  lines: readonly SourceLine[],
  standard: Program<Word>,
  options: LoadOptions<Word>,
): Loaded<Word> {
  let marked: Program<Word> | undefined;
  let runnable: Dialect | undefined;
  // Marks and reachable lines need numbers. This spares a large file that is no BASIC three more readings.
  const worthTrying = options.acceptLabels || standard.addresses.size > 0;
  for (const dialect of worthTrying ? HISTORIC_DIALECTS : []) {
    const program = buildProgram(lines, dialect, options);
    if (hasMark(program, standard) && program.faults.length < (marked?.faults.length ?? Infinity)) marked = program;
    if (!runnable && parsesWhereReached(program)) runnable = dialect;
  }
  const faults = marked?.faults.length ?? Infinity;
  if (marked && faults < standard.faults.length && faults <= lines.length * MOST_FAULTY_SHARE) {
    return { program: marked, chosenBy: "marks" };
  }
  return { program: standard, chosenBy: "default", suggestion: marked?.dialect ?? runnable };
}

/** Reads a text in the dialect that the options, its directive or its marks call for. */
export function loadProgram<Word extends Signature>(text: string, options: LoadOptions<Word>): Loaded<Word> {
  const { file } = options;
  if (text.length > LIMITS.fileBytes) {
    return refuse(diagnose("error", loneLine("", file), 0, FILE_TOO_LARGE), options);
  }
  const lines = splitLines(text, file);
  if (options.dialect) return { program: buildProgram(lines, options.dialect, options), chosenBy: "user" };
  const directive = findDirective(lines, "dialect");
  if (directive) {
    const dialect = dialectNamed(directive.value);
    if (dialect) return { program: buildProgram(lines, dialect, options), chosenBy: "user" };
    return refuse(diagnose("error", directive.line, directive.at, notADialect(directive.value)), options);
  }
  const standard = buildProgram(lines, STANDARD, options);
  return standard.errors.length === 0 ? { program: standard, chosenBy: "default" } : detect(lines, standard, options);
}
