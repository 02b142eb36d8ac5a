import * as fs from "node:fs";
import path from "node:path";
import { adviceOn, EXERCISE_FILE, openExercise } from "../opening/exercises.js";
import { BLANK, BUNDLED, bundledExercises } from "../opening/programs.js";
import type { Subcommand } from "../options.js";
import { CommandError, deferEndings, reasonOf, Status } from "../system/exit.js";
import { readText, statOf, withFile } from "../system/files.js";
import { show, showList } from "../system/output.js";
import { makeFolder } from "../system/write-file.js";

/** A bundled exercise's solution is a bundled program, which lies outside its folder and is not copied. */
const BUNDLED_SOLUTION = /^solution: \.\.\/.*\r?\n/m;

const titleIn = (folder: string): string | undefined =>
  /^title: "?(.*?)"?$/m.exec(readText(path.join(folder, EXERCISE_FILE), folder).text)?.[1];

/** Adds each file and folder that it creates to `made`, even if it then fails. */
function copyFile(source: string, target: string, made: string[]): void {
  const folder = makeFolder(path.dirname(target));
  if (folder !== undefined) made.push(folder);
  try {
    // fs.copyFile would carry over the mode, which is read-only in some installations.
    withFile(target, "wx", (descriptor) => {
      made.push(target);
      const bytes = fs.readFileSync(source);
      const content = source.endsWith(EXERCISE_FILE) ? String(bytes).replace(BUNDLED_SOLUTION, "") : bytes;
      fs.writeFileSync(descriptor, content);
    });
  } catch (thrown) {
    throw new CommandError(`cannot write ${target}: ${reasonOf(thrown)}; nothing was copied`);
  }
}

/** Copies all or nothing. No file may exist already, since old tests beside new worlds would be another exercise. */
function copy(from: string, to: string): void {
  const files = fs
    .readdirSync(from, { recursive: true, encoding: "utf8" })
    .sort()
    .map((name) => ({ source: path.join(from, name), target: path.join(to, name) }))
    .filter(({ source }) => statOf(source)?.isFile());
  const taken = files.find(({ target }) => statOf(target));
  if (taken) throw new CommandError(`${taken.target} already exists, so nothing was copied; name another folder`);
  deferEndings();
  const made: string[] = [];
  try {
    for (const { source, target } of files) copyFile(source, target, made);
  } catch (thrown) {
    for (const each of made) fs.rmSync(each, { recursive: true, force: true });
    throw thrown;
  }
  show(`Copied ${files.length} files to ${to}. Start with ${path.join(to, "task.md")}.\n`);
}

async function check(nameOrFile: string): Promise<Status> {
  const { unpackExercise } = await import("../../classroom/read-exercise.js");
  const { checkExercise, describeCheck } = await import("../../classroom/check-exercise.js");
  const exercise = unpackExercise(await openExercise(nameOrFile));
  const solution = exercise.solution && { ...exercise.solution, name: path.normalize(exercise.solution.name) };
  const checking = checkExercise({ ...exercise, solution });
  let next = checking.next();
  while (!next.done) next = checking.next();
  show(`${describeCheck(next.value).join("\n")}\n`);
  return next.value.problems.length > 0 ? Status.programAtFault : Status.success;
}

export const exercise: Subcommand<string[], { readonly check?: string }> = {
  usage: "exercise [operands...]",
  summary: `list the bundled exercises, copy one or "${BLANK}" to a folder, or check one`,
  example: "tinybasic exercise trail week3",
  addOptions(command) {
    command
      .usage("[options] [name] [folder]")
      .option("--check <name|file>", "mark the exercise's solution, and list the slips in it that its tests miss");
  },
  action(operands, flags) {
    const extra = operands[flags.check === undefined ? 2 : 0];
    if (extra !== undefined) throw new CommandError(`too many arguments for exercise, starting at ${extra}`);
    if (flags.check !== undefined) return check(flags.check);
    const [name, folder] = operands;
    const folders = bundledExercises();
    const wanted = name?.toLowerCase();
    const from = wanted === BLANK ? path.join(BUNDLED.exercises, BLANK) : folders.get(wanted ?? "");
    if (wanted === undefined) showList([...folders].map(([name, folder]) => [name, titleIn(folder)]));
    else if (from !== undefined) copy(from, folder || wanted);
    else throw new CommandError(`there is no exercise ${name}${adviceOn(wanted, BLANK)}`);
    return Status.success;
  },
};
