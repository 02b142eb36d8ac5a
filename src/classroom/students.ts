// Decides which of a student's files is the program, and reads it.

import type { DialectName } from "../language/dialect.js";
import { inOwnCodePage, loadProgram } from "../loader/load.js";
import { decodeFile } from "../text/file-text.js";
import { baseName, splitLines } from "../text/source.js";
import { listed } from "../text/wording.js";
import { type ProgramFile, withRobot } from "./mark.js";
import { IntakeError } from "./zip.js";

/** Why a student has no program to mark. The `cause` is the message without its particulars. */
export interface Problem {
  readonly cause: string;
  readonly message: string;
}

/** A file or a folder. */
export interface Entry {
  /** Its path from the folder that was listed, as the teacher is shown it. */
  readonly name: string;
  /** Its whole path, as the teacher is shown it. */
  readonly file: string;
  /** The path that opens it. This differs from `file` where a name is not UTF-8, and in a .zip it is the archive's. */
  readonly path: string;
  /** Gives a file's bytes, or throws an `IntakeError`. */
  readonly read?: () => Uint8Array;
}

/** The entry is the student's program or, if there is a problem, the place where that was looked for. */
export interface Student extends Entry {
  readonly problem?: Problem;
  /** The number by which a course system knows the student. */
  readonly id?: string | undefined;
}

/** The files at every depth of one student's folder. */
export interface FolderContents {
  readonly files: Entry[];
  /** The reasons why any parts of the folder were not searched. */
  readonly gaps: string[];
}

const PROGRAM = /\.bas(?:\.txt)?$/i;
const DOCUMENT = /\.(?:docx?|rtf|odt)$/i;
const TEXT = /\.txt$/i;
const MOST_NAMED = 4;
/** This many lines are enough to tell a program from prose. */
const SAMPLE_LINES = 100;
export const NO_PROGRAM = "no program (.bas) was handed in";
export const UNREADABLE = "the file cannot be read";

/** Hidden files, the lock files of Word and what macOS adds to an archive are nobody's work. */
export const isClutter = (name: string): boolean => /^(?:\.|~\$|__MACOSX$)/i.test(name);

export const namesOf = (entries: readonly Entry[]): string =>
  listed(entries.map(({ name }) => name).sort(), "and", MOST_NAMED);

export function withProblem(entry: Entry, cause: string, detail?: string): Student {
  return { ...entry, problem: { cause, message: detail ? `${cause}: ${detail}` : cause } };
}

function withOnlyDocuments(entry: Entry, documents: readonly Entry[]): Student {
  const advice = `save ${namesOf(documents)} as plain text, in a .bas file`;
  return withProblem(entry, "a word processor's document, but no program", advice);
}

function plainName(file: string): string {
  const name = baseName(file).normalize().toLowerCase();
  return name.replace(/\.txt$/, "");
}

export const hasName = (file: string, wanted: string | undefined): boolean =>
  wanted !== undefined && plainName(file) === plainName(wanted);

/** Gives the dialect in which a text will be marked, if it is not left to detection. It decides the code page. */
export type DialectOf = (text: string) => DialectName | undefined;

/** Gives the text of a student's program, or the reason why there is none. */
export function programOf({ file, read }: Pick<Entry, "file" | "read">, dialectOf?: DialectOf): ProgramFile | Problem {
  try {
    const bytes = read?.() ?? new Uint8Array();
    const decoded = decodeFile(bytes);
    if ("refusal" in decoded) throw new IntakeError(decoded.refusal);
    const options = withRobot(file, dialectOf?.(decoded.text));
    return { name: file, text: inOwnCodePage(bytes, decoded, options).text };
  } catch (thrown) {
    if (!(thrown instanceof IntakeError)) throw thrown;
    return { cause: UNREADABLE, message: `cannot read ${file}: ${thrown.message}` };
  }
}

/** Whether this is a .txt in which most lines are BASIC. A program with a few errors is still a program. */
function isProgramInText(entry: Entry): boolean {
  const program = TEXT.test(entry.name) ? programOf(entry) : undefined;
  if (!program || "cause" in program) return false;
  const lines = splitLines(program.text, entry.file, SAMPLE_LINES).map(({ text }) => text);
  const { errors } = loadProgram(lines.join("\n"), withRobot(entry.file)).program;
  return new Set(errors.map(({ line }) => line)).size < lines.length / 2;
}

/** The files with the wanted name, or else with the "-1" that Canvas adds to a second upload, or else any programs. */
function candidatesAmong(files: readonly Entry[], wanted: string | undefined): Entry[] {
  const tests: ((file: Entry) => boolean)[] = [
    ({ name }) => hasName(name, wanted),
    ({ name }) => hasName(name.replace(/-\d+(?=(?:\.\w+)+$)/, ""), wanted),
    ({ name }) => PROGRAM.test(name),
    isProgramInText,
  ];
  for (const test of tests) {
    const found = files.filter(test);
    if (found.length > 0) return found;
  }
  return [];
}

/** Takes the file with the `wanted` name from a student's folder, or else the only program. */
export function studentInFolder(folder: Entry, { files, gaps }: FolderContents, wanted: string | undefined): Student {
  const candidates = candidatesAmong(files, wanted);
  if (candidates.length > 1) return withProblem(folder, "several programs", namesOf(candidates));
  if (candidates[0]) return { ...candidates[0], name: folder.name };
  const documents = files.filter(({ name }) => DOCUMENT.test(name));
  if (documents.length > 0) return withOnlyDocuments(folder, documents);
  return withProblem(folder, NO_PROGRAM, gaps[0] ?? (files.length > 0 ? `there is only ${namesOf(files)}` : undefined));
}

/** A file that lies directly in the class's folder is a student's if it is a program or a document. */
export function studentOfFile(file: Entry): Student | undefined {
  if (DOCUMENT.test(file.name)) return withOnlyDocuments(file, [file]);
  return PROGRAM.test(file.name) || isProgramInText(file) ? file : undefined;
}

/** Students who share a name go by their ids too, or else by their paths. */
export function withDistinctNames(students: readonly Student[]): Student[] {
  const counts = new Map<string, number>();
  for (const { name } of students) counts.set(name, (counts.get(name) ?? 0) + 1);
  return students.map((student) => {
    const { name, id, file } = student;
    return counts.get(name) === 1 ? student : { ...student, name: id ? `${name} (${id})` : file };
  });
}
