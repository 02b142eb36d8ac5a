// Renumbering. It takes a program, its source and the options in options.ts, and gives the new source or a refusal. The
// source is edited in place, so spacing, case and line ends survive. There are five stages:
//
// - claims.ts finds the numbers that computed jumps and LIST depend on, which must not change.
// - rows.ts chooses the lines that the result will have.
// - plan.ts gives those lines their numbers.
// - rewrite.ts edits the numbers, the references to them and the margins.
// - `verifyDraft` loads the result, and refuses it unless it has the same instructions as the original.

import { differenceFrom, type Fingerprint, fingerprintOf, needsDirective } from "../analysis/fingerprint.js";
import { errorsIn } from "../analysis/references.js";
import { describeLength, isHistoric } from "../language/dialect.js";
import { withDialectDirective } from "../language/directives.js";
import { type Loaded, type LoadOptions, loadProgram } from "../loader/load.js";
import type { Program } from "../lowering/instructions.js";
import { isNumberAlone, textStartOf } from "../parser/listing.js";
import type { ParsedLine } from "../parser/tree.js";
import { destinationsOf, faultOn } from "../parser/walk.js";
import type { Code } from "../text/codes.js";
import { type Diagnostic, diagnose, inFileOrder } from "../text/diagnostic.js";
import { skipSpaces, whereIs } from "../text/source.js";
import { counted } from "../text/wording.js";
import { Claims } from "./claims.js";
import { conflictWithDialect, type RenumberOptions } from "./options.js";
import { planNumbers, planTargetsOnly, RenumberError } from "./plan.js";
import { editRows, rewrite } from "./rewrite.js";
import { chooseRows, type Row } from "./rows.js";

const STRING = /"[^"]*"/g;
/** Matches a jump in any dialect's spelling: whole, spaced out, cut short with a dot, or implied. */
const JUMP = /G\s*O\s*(?:T\s*O|S\s*U\s*B)|(?<![A-Z])G(?:O(?:T|SU?)?)?\.|(?:THEN|ELSE|RESTORE)\s*\d/i;

/** Warns of each line whose faulty part, which is copied as it stands, looks as if it named a line. */
function copiedJumps({ listing, dialect }: Program): Diagnostic[] {
  const message = `this is not valid in the ${dialect.name} dialect, so it is copied, and a jump in it keeps its old target`;
  return listing.lines.flatMap((line) => {
    if (!faultOn(line)) return [];
    const from = line.statements.flatMap(destinationsOf).at(-1)?.at ?? textStartOf(line);
    const code = line.text.replace(STRING, (string) => "_".repeat(string.length));
    const found = code.slice(from).search(JUMP);
    return found < 0 ? [] : diagnose("warning", "copied-jump", line, from + found, message);
  });
}

/** Gives an error at `fault`, the first in the dialect that the user named, if the source is valid in a modern one. */
function wrongDialect(source: string, fault: Diagnostic, options: LoadOptions): Diagnostic | undefined {
  if (!options.dialect) return undefined;
  const { program } = loadProgram(source, { ...options, dialect: undefined });
  if (isHistoric(program.dialect) || program.errors.length > 0) return undefined;
  const message = `this line is valid in the ${program.dialect.name} dialect but not in ${options.dialect.name}, so renumbering could break the program; leave out --dialect`;
  return { ...fault, message };
}

/** Warns of each line that has grown, and is now too long for the original interpreter. */
function lengthenedLines({ dialect }: Program, rows: readonly Row[], texts: string[]): Diagnostic[] {
  if (!isHistoric(dialect)) return [];
  return rows.flatMap(({ line, number }, index) => {
    const text = texts[index] as string;
    const length = describeLength(text, dialect);
    if (number === undefined || length === undefined || text.length <= line.text.length) return [];
    const message = `as line ${number}, this grows to ${length}`;
    return diagnose("warning", "not-in-original", line, skipSpaces(line.text, 0), message);
  });
}

export interface Renumbering {
  /** The result, or undefined if the renumbering was refused. */
  readonly text: string | undefined;
  /** These say why the renumbering was refused, and which lines were kept, dropped or made too long. */
  readonly diagnostics: Diagnostic[];
}

export type PlanOptions = RenumberOptions & { readonly followed?: readonly number[] };

export interface PlannedRenumbering extends Renumbering {
  /** The text as it was read back to be verified. */
  readonly loaded?: Loaded;
  /** The new numbers of the lines that the caller asked to have `followed`. */
  readonly moved?: readonly number[];
}

/** A result that has yet to be verified. It holds nothing of the original's tree, so the caller can let that go. */
export interface Draft extends Omit<PlannedRenumbering, "loaded"> {
  readonly options?: PlanOptions;
  readonly original?: Fingerprint;
  /** The first fault that the dialect lets pass. */
  readonly fault?: Diagnostic | undefined;
}

function note(line: ParsedLine, message: string, code: Code = "dropped-line"): Diagnostic {
  return diagnose("note", code, line, skipSpaces(line.text, 0), message);
}

function droppedLines({ listing }: Program): Diagnostic[] {
  return listing.dropped.map(({ line, by }) => {
    if (line === by) return note(line, "dropped: in this dialect, a number alone only deletes");
    const message = `dropped: the duplicate at ${whereIs(by)} ${isNumberAlone(by) ? "deletes" : "replaces"} this line`;
    return note(line, message);
  });
}

function unnumberedComments(rows: readonly Row[]): Diagnostic[] {
  const left = rows.filter(({ kind, number }) => kind === "comment" && number === undefined);
  const message = `for lack of room, no number is given to ${counted(left.length, "comment")}, from this one on`;
  return left[0] ? [note(left[0].line, message, "kept-number")] : [];
}

function refuseUnfitOptions({ listing, dialect }: Program, options: RenumberOptions): void {
  const [first] = listing.lines;
  const { from, to } = options;
  const conflict = conflictWithDialect(options, dialect);
  if (first && conflict) throw new RenumberError(first, conflict);
  if (first && !listing.numbered && (from !== undefined || to !== undefined)) {
    const message = "a range needs a number on every statement; number the whole file first, perhaps with --keep";
    throw new RenumberError(first, message);
  }
}

/** Plans the numbers and edits the text. The draft must then go to `verifyDraft`. */
export function draftRenumbering(source: string, program: Program, options: PlanOptions): Draft {
  const errors = errorsIn(program);
  if (errors.length > 0) return { text: undefined, diagnostics: errors };

  const claims = new Claims(program, options.pins ?? []);
  try {
    refuseUnfitOptions(program, options);
    const targets = new Set<number>();
    for (const { expression } of program.mentions) if (expression.kind === "number") targets.add(expression.value);
    const { rows: chosen, byOldNumber } = chooseRows(program, claims, targets, options.stripComments);
    // Among labels, a captured RUN would be read as a statement.
    const captured = options.targetsOnly ? chosen.filter(({ kind }) => kind === "captured") : [];
    const rows = captured.length > 0 ? chosen.filter(({ kind }) => kind !== "captured") : chosen;
    if (options.targetsOnly) planTargetsOnly(rows, claims, new Set([...targets].map((old) => byOldNumber.get(old))));
    else planNumbers(rows, claims, program.dialect.syntax.lineNumbers, options);
    const texts = editRows(rows, byOldNumber);
    const text = rewrite(source, rows, texts, options.stripComments ? undefined : program.listing);

    const numbersAll = !options.targetsOnly && options.from === undefined && options.to === undefined;
    const moved = options.followed?.flatMap((old) => byOldNumber.get(old)?.number ?? []);
    const remarks = [
      ...(text === source ? [] : copiedJumps(program)),
      ...claims.notes,
      ...droppedLines(program),
      ...captured.map(({ line }) => note(line, "dropped: a captured command is allowed only in a numbered file")),
      ...(numbersAll ? unnumberedComments(rows) : []),
    ].sort(inFileOrder);
    const diagnostics = lengthenedLines(program, rows, texts).concat(remarks);
    return { text, diagnostics, moved, options, original: fingerprintOf(program), fault: program.faults[0] };
  } catch (thrown) {
    if (!(thrown instanceof RenumberError)) throw thrown;
    return { text: undefined, diagnostics: [...claims.notes, thrown.diagnostic] };
  }
}

/** Reads a draft's text afresh, and refuses it unless it does the same as the original. */
export function verifyDraft(source: string, draft: Draft, loadOptions: LoadOptions): PlannedRenumbering {
  const { text, diagnostics, moved, options = {}, original, fault } = draft;
  if (text === undefined || !original) return { text: undefined, diagnostics };
  const misread = fault && wrongDialect(source, fault, loadOptions);
  if (misread) return { text: undefined, diagnostics: [misread] };
  const loaded = loadProgram(text, loadOptions);
  if (loaded.chosenBy !== "user" && needsDirective(original, loaded.program)) {
    // The directive is numbered with the rest, so that a second pass changes nothing. The notes keep their old rows.
    const marked = withDialectDirective(source, original.dialect.name);
    const again = renumberProgram(marked, loadProgram(marked, loadOptions).program, loadOptions, options);
    return again.text === undefined ? again : { ...again, diagnostics };
  }
  const difference = differenceFrom(original, loaded.program, "cannot-renumber", "renumbering");
  if (difference) return { text: undefined, diagnostics: [difference] };
  return { text, diagnostics, loaded, moved };
}

/** Renumbers a program that was loaded from `source`, by `loadOptions`, with labels accepted. */
export function renumberProgram(
  source: string,
  program: Program,
  loadOptions: LoadOptions,
  options: PlanOptions,
): PlannedRenumbering {
  return verifyDraft(source, draftRenumbering(source, program, options), loadOptions);
}
