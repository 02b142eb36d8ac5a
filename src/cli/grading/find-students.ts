// Lists a class's files on the disk, for the rules of `classroom/students.ts` to choose among.

import * as fs from "node:fs";
import path from "node:path";
import type { ProgramFile } from "../../classroom/mark.js";
import type { DialectOf, Entry, Intake, Problem, Student } from "../../classroom/students.js";
import * as intake from "../../classroom/students.js";
import { IntakeError, isZip, ZIP_LIMITS } from "../../classroom/zip.js";
import { LIMITS, MEBI } from "../../text/limits.js";
import { bundledPrograms, readSource } from "../opening/programs.js";
import { CommandError, explainThrown, reasonOf } from "../system/exit.js";
import { bytesOfPath, identityOf, legible, nameFrom, namesIn, statOf } from "../system/files.js";
import { say } from "../system/output.js";
import { expandWildcards } from "../system/wildcards.js";

interface Search {
  /** The name of the file to prefer in a student's folder. */
  readonly wanted?: string | undefined;
  /** The folders that the command writes to, which must not be taken for students. */
  readonly outputs: readonly (string | undefined)[];
}

const entryAt = (file: string): Entry => ({ name: legible(path.basename(file)), file: legible(file), path: file });

function bytesIn(file: string): Uint8Array {
  const most = isZip(file) ? ZIP_LIMITS.bytes : LIMITS.fileBytes;
  if ((statOf(file)?.size ?? 0) > most)
    throw new IntakeError(`the file is larger than the limit of ${most / MEBI} MiB`);
  try {
    return fs.readFileSync(bytesOfPath(file));
  } catch (thrown) {
    throw new IntakeError(reasonOf(thrown));
  }
}

/** Gives no item for a folder whose identity is among the `skipped`. */
function itemsAt(file: string, kind: fs.Stats | fs.Dirent | undefined, skipped: ReadonlySet<string>): Entry[] {
  const entry = entryAt(file);
  if (kind?.isFile()) return [{ ...entry, read: () => bytesIn(file) }];
  if (kind?.isDirectory())
    return skipped.has(identityOf(file) ?? "") ? [] : [{ ...entry, list: () => itemsIn(file, skipped) }];
  // Something like a named pipe is not read, since that would wait for ever.
  const what = kind?.isSymbolicLink() ? "a symbolic link" : "no ordinary file or folder";
  return [{ ...entry, gap: `${entry.file} is ${what}` }];
}

/** Symbolic links are not followed: they may form a loop, or lead to another student's work or the teacher's files. */
function* itemsIn(folder: string, skipped: ReadonlySet<string>): Generator<Entry> {
  let listing: fs.Dir | undefined;
  try {
    listing = fs.opendirSync(bytesOfPath(folder), { encoding: "buffer" as BufferEncoding });
    for (let entry = listing.readSync(); entry; entry = listing.readSync()) {
      yield* itemsAt(path.join(folder, nameFrom(Buffer.from(entry.name))), entry, skipped);
    }
  } catch (thrown) {
    yield { ...entryAt(folder), gap: `cannot read ${legible(folder)}: ${reasonOf(thrown)}` };
  } finally {
    listing?.closeSync();
  }
}

async function classAt(operand: string, { wanted, outputs }: Search): Promise<Intake | undefined> {
  const found = statOf(operand);
  if (found?.isFile() && isZip(operand)) return intake.classInZip(entryAt(operand), bytesIn(operand), wanted);
  if (!found?.isDirectory()) return undefined;
  const skipped = new Set([operand, ...outputs].flatMap((own) => (own && identityOf(own)) || []));
  const files = namesIn(operand).map((name) => path.join(operand, name));
  const items = files.flatMap((file) => itemsAt(file, statOf(file), skipped));
  return intake.classOf(items, wanted);
}

async function studentsAt(operand: string, search: Search): Promise<Student[]> {
  const found = await classAt(operand, search);
  const leftOut = intake.namesOf(found?.leftOut ?? []);
  if (leftOut) say("note", `left out, as no folder or program: ${leftOut}`, operand);
  if (found?.students.length) return found.students;
  // A folder with nobody in it does not hide the bundled program of its name.
  const isProgram = !found || bundledPrograms().includes(operand.toLowerCase());
  return [isProgram ? entryAt(operand) : intake.withProblem(entryAt(operand), intake.NO_PROGRAM)];
}

/** An operand that is a folder or a .zip holds a class, and any other is one student's program. */
export async function findStudents(operands: readonly string[], search: Search): Promise<Student[]> {
  const files = expandWildcards(operands);
  const students: Student[][] = [];
  for (const file of files) {
    try {
      students.push(await studentsAt(file, search));
    } catch (thrown) {
      if (!(thrown instanceof IntakeError)) throw thrown;
      if (files.length === 1) throw new CommandError(`cannot read ${legible(file)}: ${thrown.message}`);
      // One .zip among several may be a student's own, which must not stop the rest.
      students.push([intake.withProblem(entryAt(file), intake.UNREADABLE, thrown.message)]);
    }
  }
  return intake.withDistinctNames(students.flat());
}

export function readProgram(student: Student, dialectOf: DialectOf): ProgramFile | Problem {
  if (student.read) return intake.programOf(student, dialectOf);
  try {
    const { name, text, bytes } = readSource(student.path);
    const file = legible(name);
    return bytes ? intake.programOf({ file, read: () => bytes }, dialectOf) : { name: file, text };
  } catch (thrown) {
    return { cause: intake.UNREADABLE, message: explainThrown(thrown) };
  }
}
