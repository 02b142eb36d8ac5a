// Decides who the students of a class are, from the layout of its folder or .zip, and which file is each one's program.
// The caller lists the files, so the same rules serve a disk and files that were dropped on a page.

import type { DialectName } from "../language/dialect.js";
import { inOwnCodePage, loadProgram } from "../loader/load.js";
import { decodeFile } from "../text/file-text.js";
import { addTo } from "../text/search.js";
import { baseName, splitLines } from "../text/source.js";
import { listed, withCommas } from "../text/wording.js";
import { type ProgramFile, withRobot } from "./mark.js";
import { IntakeError, isZip, type ListedFile, listZip, type NamedBytes } from "./zip.js";

/** Why a student has no program to mark. The `cause` is the message without its particulars. */
export interface Problem {
  readonly cause: string;
  readonly message: string;
}

/** A file has `read`, and a folder has `list`. Anything else has a `gap`, which says why it cannot be searched. */
export interface Entry {
  /** Its path from the folder that was listed, as the teacher is shown it. */
  readonly name: string;
  /** Its whole path, as the teacher is shown it. */
  readonly file: string;
  /** The path that opens it. This differs from `file` where a name is not UTF-8, and in a .zip it is the archive's. */
  readonly path: string;
  /** Gives a file's bytes, or throws an `IntakeError`. */
  readonly read?: () => Uint8Array;
  readonly list?: () => Iterable<Entry>;
  readonly gap?: string;
}

/** The entry is the student's program or, if there is a problem, the place where that was looked for. */
export interface Student extends Entry {
  readonly problem?: Problem;
  /** The number by which a course system knows the student. */
  readonly id?: string | undefined;
}

/** The files at every depth of one student's folder. */
interface FolderContents {
  readonly files: Entry[];
  /** The reasons why any parts of the folder were not searched. */
  readonly gaps: string[];
}

export interface Intake {
  readonly students: Student[];
  /** The files directly in the class's folder that are nobody's work. */
  readonly leftOut: Entry[];
}

/** Whose work an item is, and what the student called it, as the name that a course system gave it tells. */
interface Owner {
  readonly name: string;
  readonly id: string | undefined;
  readonly ownName: string;
}

const PROGRAM = /\.bas(?:\.txt)?$/i;
const DOCUMENT = /\.(?:docx?|rtf|odt)$/i;
const TEXT = /\.txt$/i;
const MOST_NAMED = 4;
/** This many lines are enough to tell a program from prose. */
const SAMPLE_LINES = 100;
export const NO_PROGRAM = "no program (.bas) was handed in";
export const UNREADABLE = "the file cannot be read";
/** At most this many entries of one student's folder are searched, nearest first. */
const MOST_ENTRIES = 20_000;
const MOST_WRAPPERS = 4;
/** Moodle gives NAME_ID_assignsubmission_PLUGIN to a folder, or puts it before a file's name. A team may have no id. */
const MOODLE = /^(.+?)(?:_(\d+))?_assignsubmission_[a-z\d]+_?(.*)$/s;
/** Canvas gives NAME[_LATE]_ID_FILEID_FILE. NAME is in lower case, and an anonymous student has none. */
const CANVAS =
  /^(?:(?!\d)([\p{Ll}\p{Lo}\p{Lm}\p{M}\d_]+?)_(?:LATE_)?(\d+)|(?:LATE_)?(anon_[^\W_]{5}))_(?:(\d+)_(.+)|((?:text|link)\.html))$/su;

/** Hidden files, the lock files of Word and what macOS adds to an archive are nobody's work. */
const isClutter = (name: string): boolean => /^(?:\.|~\$|__MACOSX$)/i.test(name);

export const namesOf = (entries: readonly Entry[]): string =>
  listed(entries.map(({ name }) => name).sort(), "and", MOST_NAMED);

export function withProblem(entry: Entry, cause: string, detail?: string): Student {
  return { ...entry, problem: { cause, message: detail ? `${cause}: ${detail}` : cause } };
}

function withOnlyDocuments(entry: Entry, documents: readonly Entry[]): Student {
  const advice = `save ${namesOf(documents)} as plain text, in a .bas file`;
  return withProblem(entry, "a word processor's document, but no program", advice);
}

const plainName = (file: string): string => baseName(file).normalize().toLowerCase().replace(TEXT, "");

const hasName = (file: string, wanted: string | undefined): boolean =>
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

/** Finds the files with the wanted name, or else with the "-1" that Canvas adds to a second upload, or else any programs. */
function candidatesAmong(files: readonly Entry[], wanted: string | undefined): Entry[] {
  const tests: ((file: Entry) => boolean)[] = [
    ({ name }) => hasName(name, wanted),
    ({ name }) => hasName(name.replace(/-\d+(?=(?:\.\w+)+$)/, ""), wanted),
    ({ name }) => PROGRAM.test(name),
    isProgramInText,
  ];
  const test = tests.find((each) => files.some(each));
  return test ? files.filter(test) : [];
}

/** Takes the file with the `wanted` name from a student's folder, or else the only program. */
function studentInFolder(folder: Entry, { files, gaps }: FolderContents, wanted: string | undefined): Student {
  const candidates = candidatesAmong(files, wanted);
  if (candidates.length > 1) return withProblem(folder, "several programs", namesOf(candidates));
  if (candidates[0]) return { ...candidates[0], name: folder.name };
  const documents = files.filter(({ name }) => DOCUMENT.test(name));
  if (documents.length > 0) return withOnlyDocuments(folder, documents);
  return withProblem(folder, NO_PROGRAM, gaps[0] ?? (files.length > 0 ? `there is only ${namesOf(files)}` : undefined));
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

/** Arranges files as the contents of a folder. They all keep its `path`, so none of their names can reach the disk. */
function itemsOf({ file, path }: Entry, files: readonly ListedFile[]): Entry[] {
  const items: Entry[] = [];
  const folders = new Map<string, ListedFile[]>();
  const entry = (name: string): Entry => ({ name, file: file ? `${file}/${name}` : name, path });
  for (const { name, read } of files) {
    const [head = "", first] = /^(?:\.{0,2}\/)*([^/]*)/.exec(name) ?? [];
    const rest = name.slice(head.length);
    if (!first) continue;
    if (rest === "") items.push({ ...entry(first), read });
    else addTo(folders, first, { name: rest, read });
  }
  for (const [name, inner] of folders) items.push({ ...entry(name), list: () => itemsOf(entry(name), inner) });
  return items;
}

/** Sorts by name, with runs of digits in the order of their values, so that every source gives a class in one order. */
function sorted(items: readonly Entry[]): Entry[] {
  const keyed = items.map((item) => ({ item, key: item.name.replace(/\d+/g, (digits) => digits.padStart(20, "0")) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}

/** Lists the files among these items at every depth, and those in any .zip but a .zip within another. */
async function contentsOf(items: () => Iterable<Entry>): Promise<FolderContents> {
  const contents: FolderContents = { files: [], gaps: [] };
  const folders = [{ list: items, prefix: "", isZipped: false }];
  let seen = 0;
  for (const { list, prefix, isZipped } of folders) {
    for (const item of list()) {
      if (++seen > MOST_ENTRIES)
        return { ...contents, gaps: [`only the first ${withCommas(MOST_ENTRIES)} files and folders were searched`] };
      if (isClutter(item.name)) continue;
      const name = prefix + item.name;
      if (item.gap) contents.gaps.push(item.gap);
      else if (item.list) folders.push({ list: item.list, prefix: `${name}/`, isZipped });
      else if (item.read && isZip(item.name) && !isZipped) {
        try {
          const files = await listZip(item.read, true);
          folders.push({ list: () => itemsOf(item, files), prefix: `${name}/`, isZipped: true });
        } catch (thrown) {
          if (!(thrown instanceof IntakeError)) throw thrown;
          contents.gaps.push(`cannot read ${name}: ${thrown.message}`);
        }
      } else contents.files.push({ ...item, name });
    }
  }
  return contents;
}

function ownersOf(items: readonly Entry[]): (Owner | undefined)[] {
  const canvas = items.map(({ name, list }) => (list ? null : CANVAS.exec(name)));
  // Canvas numbers every file differently, which tells its names from such as hw_1_2_ada.bas and hw_1_2_bo.bas.
  const fileIds = canvas.flatMap((match) => match?.[4] ?? []);
  const isCanvas = new Set(fileIds).size === fileIds.length;
  return items.map((item, index) => {
    const [, name, id, ownName] = MOODLE.exec(item.name) ?? [];
    if (name) return { name, id, ownName: ownName ?? "" };
    const [, user, userId, anonymous, , upload, page] = canvas[index] ?? [];
    const shown = user ?? anonymous;
    return isCanvas && shown ? { name: shown, id: userId, ownName: upload ?? page ?? "" } : undefined;
  });
}

/** A file that lies directly in the class's folder is a student's if it is a .zip, a document or a program. */
async function studentOf(item: Entry, wanted: string | undefined): Promise<Student | undefined> {
  const { list, gap, ...entry } = item;
  if (gap) return withProblem(entry, UNREADABLE, gap);
  if (list || isZip(entry.name)) return studentInFolder(entry, await contentsOf(list ?? (() => [item])), wanted);
  if (DOCUMENT.test(entry.name)) return withOnlyDocuments(entry, [entry]);
  return PROGRAM.test(entry.name) || isProgramInText(entry) ? entry : undefined;
}

/** Finds the students among the items of a class's folder. `wanted` is the name of the file to prefer. */
export async function classOf(listed: Iterable<Entry>, wanted: string | undefined, depth = 0): Promise<Intake> {
  const items = sorted([...listed].filter(({ name }) => !isClutter(name)));
  const owners = ownersOf(items);
  const keyOf = ({ name, id }: Owner): string => `${id} ${name}`;
  const work = new Map<string, Entry[]>();
  for (const [index, item] of items.entries()) {
    const owner = owners[index];
    if (owner) addTo(work, keyOf(owner), { ...item, name: owner.ownName });
  }

  const students: Student[] = [];
  const leftOut: Entry[] = [];
  for (const [index, item] of items.entries()) {
    const owner = owners[index];
    const own = owner && work.get(keyOf(owner));
    if (own) {
      work.delete(keyOf(owner));
      const contents = await contentsOf(function* () {
        for (const part of own) yield* part.list?.() ?? [part];
      });
      const folder = { name: owner.name, file: item.file, path: item.path };
      students.push({ ...studentInFolder(folder, contents, wanted), id: owner.id });
    } else if (!owner) {
      const student = await studentOf(item, wanted);
      if (student) students.push(student);
      else leftOut.push(item);
    }
  }

  // A lone folder wraps the class if it holds a class's work, unless it is a student's with the wanted file at its top.
  const [lone, ...others] = students;
  const inside = items.find(({ name }) => name === lone?.name);
  if (!inside?.list || others.length > 0 || depth === MOST_WRAPPERS) return { students, leftOut };
  const wrapped = [...inside.list()];
  if (!lone?.problem && wrapped.some(({ name }) => hasName(name, wanted))) return { students, leftOut };
  const inner = await classOf(wrapped, wanted, depth + 1);
  const isClass = inner.students.some(({ id }) => id) || inner.students.filter(({ problem }) => !problem).length > 1;
  return isClass ? { students: inner.students, leftOut: [...leftOut, ...inner.leftOut] } : { students, leftOut };
}

/** Finds the students in a class's .zip. If a file that may be needed is damaged, all is refused, so that no student pays. */
export async function classInZip(zip: Entry, bytes: Uint8Array, wanted: string | undefined): Promise<Intake> {
  const files = await listZip(() => bytes, true);
  for (const { read, isTooLarge } of files) if (!isTooLarge) read();
  return classOf(itemsOf(zip, files), wanted);
}

/** Finds the students in one .zip, one folder, or the files of a class's folder. It may throw an `IntakeError`. */
export async function takeInClass(files: readonly NamedBytes[], wanted?: string): Promise<Intake> {
  const listed = files.map(({ name, bytes }) => ({ name, read: () => bytes }));
  const items = itemsOf({ name: "", file: "", path: "" }, listed).filter(({ name }) => !isClutter(name));
  const lone = items.length === 1 ? items[0] : undefined;
  const { students, leftOut } = await (lone?.read && isZip(lone.name)
    ? classInZip(lone, lone.read(), wanted)
    : classOf(lone?.list?.() ?? items, wanted));
  return { students: withDistinctNames(students), leftOut };
}
