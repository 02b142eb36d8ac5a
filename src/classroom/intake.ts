// Decides who the students of a class are, from the layout of its folder or .zip. The caller lists the files, so the
// same rules serve a disk and files that were dropped on a page. `students.ts` then picks each student's program.
import { addTo } from "../text/search.js";
import { withCommas } from "../text/wording.js";
import {
  type Entry,
  type FolderContents,
  hasName,
  isClutter,
  type Student,
  studentInFolder,
  studentOfFile,
  UNREADABLE,
  withDistinctNames,
  withProblem,
} from "./students.js";
import { IntakeError, isZip, type ListedFile, listZip, type NamedBytes } from "./zip.js";

/** A folder has `list`, and a file has `read`. Anything else has a `gap`, which says why it cannot be searched. */
export interface Item extends Entry {
  readonly list?: () => Iterable<Item>;
  readonly gap?: string;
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

/** At most this many entries of one student's folder are searched, nearest first. */
const MOST_ENTRIES = 20_000;
const MOST_WRAPPERS = 4;
/** Moodle gives NAME_ID_assignsubmission_PLUGIN to a folder, or puts it before a file's name. A team may have no id. */
const MOODLE = /^(.+?)(?:_(\d+))?_assignsubmission_[a-z\d]+_?(.*)$/s;
/** Canvas gives NAME[_LATE]_ID_FILEID_FILE. NAME is in lower case, and an anonymous student has none. */
const CANVAS =
  /^(?:(?!\d)([\p{Ll}\p{Lo}\p{Lm}\p{M}\d_]+?)_(?:LATE_)?(\d+)|(?:LATE_)?(anon_[^\W_]{5}))_(?:(\d+)_(.+)|((?:text|link)\.html))$/su;

const within = ({ file }: Entry, name: string): string => (file ? `${file}/${name}` : name);

/** Arranges files as the contents of a folder. They all keep its `path`, so none of their names can reach the disk. */
function itemsOf(folder: Entry, files: readonly ListedFile[]): Item[] {
  const items: Item[] = [];
  const folders = new Map<string, ListedFile[]>();
  const entry = (name: string): Entry => ({ name, file: within(folder, name), path: folder.path });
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
function sorted(items: readonly Item[]): Item[] {
  const keyed = items.map((item) => ({ item, key: item.name.replace(/\d+/g, (digits) => digits.padStart(20, "0")) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}

/** Lists the files among these items at every depth, and those in any .zip but a .zip within another. */
async function contentsOf(items: () => Iterable<Item>): Promise<FolderContents> {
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

function ownersOf(items: readonly Item[]): (Owner | undefined)[] {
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

async function studentOf(item: Item, wanted: string | undefined): Promise<Student | undefined> {
  const { list, gap, ...entry } = item;
  if (gap) return withProblem(entry, UNREADABLE, gap);
  if (!list && !isZip(entry.name)) return studentOfFile(entry);
  return studentInFolder(entry, await contentsOf(list ?? (() => [item])), wanted);
}

/** Finds the students among the items of a class's folder. `wanted` is the name of the file to prefer. */
export async function classOf(listed: Iterable<Item>, wanted: string | undefined, depth = 0): Promise<Intake> {
  const items = sorted([...listed].filter(({ name }) => !isClutter(name)));
  const owners = ownersOf(items);
  const keyOf = ({ name, id }: Owner): string => `${id} ${name}`;
  const work = new Map<string, Item[]>();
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
