import { strToU8, zipSync } from "fflate";
import {
  GOAL_ENDING,
  hasWorldExtension,
  readWorldFile,
  type Task,
  WorldError,
  withoutExtension,
  writeTaskFile,
} from "../../exports/robot.js";
import type { Diagnostic } from "../../index.js";
import type { Notify, TextFile, Work } from "../types.js";

export const isWorldOrGoal = ({ name }: TextFile): boolean => hasWorldExtension(name);

/** Returns a path without its folder, and without the extension of a world or a goal. */
export const stemOf = (path: string): string =>
  withoutExtension(path.replace(/^.*[/\\]/s, "").replace(GOAL_ENDING, ""));

const placed = ({ file, line, column, message }: Diagnostic): string => `${file}:${line}:${column}: ${message}`;

/** Calls `read`. If the world is faulty, it shows the error and returns undefined. */
export function tryReading<Result>(read: () => Result, notify: Notify): Result | undefined {
  try {
    return read();
  } catch (thrown) {
    if (!(thrown instanceof WorldError)) throw thrown;
    notify(placed(thrown.diagnostic), "error");
    return undefined;
  }
}

/** A browser saves a second `a.goal.wld` as `a.goal (1).wld`. It is the goal of `a (1).wld`, or else of `a.wld`. */
function pairedName(name: string, files: readonly TextFile[]): string {
  const [, stem, copy] = /^(.*)\.goal( ?\(\d+\))\.wld$/is.exec(name) ?? [];
  if (stem === undefined) return name;
  return `${stem}${files.some((file) => file.name === `${stem}${copy}.wld`) ? copy : ""}.goal.wld`;
}

/** Reads each world with the goal beside it. Goals whose worlds are not among the files are returned separately. */
export function readWorlds(given: readonly TextFile[], notify: Notify): { tasks: Task[]; loneGoals: TextFile[] } {
  const files = given.map((file) => ({ ...file, name: pairedName(file.name, given) }));
  const read = (path: string): string | undefined =>
    files.find(({ name }) => name.toLowerCase() === path.toLowerCase())?.text;
  const worlds = files.filter(({ name }) => !GOAL_ENDING.test(name));
  const tasks = worlds.flatMap(({ name, text }) => {
    const file = tryReading(() => readWorldFile(name, text, { read, list: () => undefined }), notify);
    const remarks = [
      ...(file?.remarks.map(placed) ?? []),
      ...(file?.isRandom ? [`${name} is random, and this is one draw of it.`] : []),
    ];
    if (remarks.length > 0) notify(remarks.join("\n"));
    return file?.draw(1) ?? [];
  });
  const stems = new Set(worlds.map(({ name }) => stemOf(name)));
  return { tasks, loneGoals: files.filter(({ name }) => GOAL_ENDING.test(name) && !stems.has(stemOf(name))) };
}

const DIALECT_DIRECTIVE = /^([\d \t]*REM[ \t]+@dialect)(?:[ \t].*)?$/im;
/** A byte-order mark, and a `#!` or `#lang` line, count only at the very start. */
const PREAMBLE = /^\uFEFF?(?:#(?:!|lang).*(?:\r\n?|\n))?/;

function withDirective({ text, dialect }: Work): string {
  if (dialect === undefined) return text;
  if (DIALECT_DIRECTIVE.test(text)) return text.replace(DIALECT_DIRECTIVE, `$1 ${dialect}`);
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  return text.replace(PREAMBLE, `$&REM @dialect ${dialect}${lineEnd}`);
}

/** Gives the work an exercise's dialect, unless it has one or its text names one. */
export function inDialect(work: Work, dialect: Work["dialect"]): Work {
  const hasOwn = work.dialect !== undefined || DIALECT_DIRECTIVE.test(work.text) || /^\uFEFF?#lang/.test(work.text);
  return hasOwn || dialect === undefined ? work : { ...work, dialect };
}

/** Writing a `REM @dialect` line overrides an earlier choice, and deleting it brings back the exercise's dialect. */
export function dialectAfterEdit(work: Work, text: string, ofExercise: Work["dialect"]): Work["dialect"] {
  const [before, after] = [work.text, text].map((each) => DIALECT_DIRECTIVE.exec(each)?.[0].replace(/^.*?@/, ""));
  if (before === after) return work.dialect;
  return after === undefined ? (work.dialect ?? ofExercise) : undefined;
}

/** Returns the file to download. Its name ends in `.bas`, and its text names any dialect chosen in the page. */
export const programFile = (work: Work): TextFile => ({
  name: /\.bas$/i.test(work.name) ? work.name : `${work.name}.bas`,
  text: withDirective(work),
});

export const worldFile = (task: Task): TextFile => ({ name: `${stemOf(task.name)}.wld`, text: writeTaskFile(task) });

/** Zips the files. Each gets a name that any system can unpack, and that differs from the others by more than case. */
export function zipOf(files: readonly TextFile[]): Uint8Array<ArrayBuffer> {
  const taken = new Set<string>();
  const entries = files.map(({ name, text }) => {
    const safe = name.replace(/[\p{Cc}/\\:*?"<>|]|^\./gu, "_");
    let free = safe;
    for (let copy = 2; taken.has(free.toLowerCase()); copy++) free = safe.replace(/\.\w+$/, ` (${copy})$&`);
    taken.add(free.toLowerCase());
    return [free, strToU8(text)];
  });
  return new Uint8Array(zipSync(Object.fromEntries(entries)));
}
