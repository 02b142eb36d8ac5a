// Makes the playground's page. The build leaves a template that holds the page's script. This file gathers the data
// for it (the examples, the worlds, and any program or exercise to open on) and puts that in as JSON.
//
// The classroom's `handout.ts` strips an exercise of what students must not see, and `server.ts` serves the page.

import fs from "node:fs";
import path from "node:path";
import { BUNDLED_PREFIX } from "../../classroom/exercise.js";
import { dataElement, type Handout, makeHandout } from "../../classroom/handout.js";
import type { OpenPicture } from "../../classroom/markdown.js";
import type { Dialect } from "../../language/dialect.js";
import type { ExerciseFiles, PageData, SavedWorld, TextFile, Work } from "../../playground/types.js";
import type { OpenedFile } from "../../repl/io.js";
import { withoutExtension, writeTask } from "../../robot/formats/world-files.js";
import { DEFAULT_NAME } from "../../text/source.js";
import { EXERCISE_FILE, openExercise } from "../opening/exercises.js";
import { bundledPrograms, loadWithRobot, readBundled, readSource } from "../opening/programs.js";
import {
  diskShelf,
  EXERCISES_FOLDER,
  explainWorldFault,
  openTask,
  ownWorldFileOf,
  WORLDS_FOLDER,
} from "../opening/worlds.js";
import { CommandError, reasonOf } from "../system/exit.js";
import { isSameFile, namesIn, readText } from "../system/files.js";
import { say } from "../system/output.js";
import { writeFile } from "../system/write-file.js";

export interface Contents {
  readonly data: PageData;
  /** The paths of the user's files that went into it. */
  readonly inputs: readonly string[];
}

export interface PageFlags {
  readonly exercise?: string;
  readonly world?: string;
  readonly dialect?: Dialect;
  readonly play?: true;
}

type Source = Pick<OpenedFile, "name" | "text" | "path">;

const OUTSIDE_PROGRAM = /\.\.\/\S*\.bas/;

function bundledWorlds(): TextFile[] {
  return namesIn(WORLDS_FOLDER).map((name) => ({ name, text: readText(path.join(WORLDS_FOLDER, name), name).text }));
}

/** Gives a bundled exercise for a teacher to start from. A solution outside its folder is brought in. */
async function exerciseFiles(name: string): Promise<ExerciseFiles> {
  const packed = await openExercise(path.join(EXERCISES_FOLDER, name, EXERCISE_FILE));
  const files = packed.files
    .filter(([file]) => !file.startsWith(BUNDLED_PREFIX))
    .map(([file, text]) => ({
      name: file.slice(packed.path.length - EXERCISE_FILE.length).replace(OUTSIDE_PROGRAM, "solution.bas"),
      text: file === packed.path ? text.replace(OUTSIDE_PROGRAM, "solution.bas") : text,
    }));
  return { name, files };
}

const isInside = (folder: string, file: string): boolean =>
  file.startsWith(path.join(fs.realpathSync(path.resolve(folder)), path.sep));

/** Takes pictures only from the task's folder and the exercise's `home`, and adds their paths to `inputs`. */
const picturesOnDisk =
  (home: string, inputs: string[]): OpenPicture =>
  (folder, name) => {
    try {
      const file = fs.realpathSync(path.resolve(folder, name));
      if (!isInside(folder, file) && !isInside(home, file))
        throw new Error("it is outside the exercise's folder; copy it beside the task");
      const found = fs.statSync(file);
      if (!found.isFile()) throw new Error("it is not a file");
      inputs.push(file);
      return { size: found.size, base64: () => fs.readFileSync(file, "base64") };
    } catch (cause) {
      throw new Error(reasonOf(cause), { cause });
    }
  };

/** Adds the path of each file that it reads to `inputs`. */
async function openHandout(name: string, examples: readonly TextFile[], inputs: string[]): Promise<Handout> {
  const packed = await openExercise(name);
  inputs.push(...packed.files.map(([file]) => file));
  const handout = await makeHandout(packed, examples, picturesOnDisk(path.dirname(packed.path), inputs));
  for (const warning of handout.warnings) say("warning", warning, handout.taskFile);
  return handout;
}

/** Converts a world of any kind to a `.wld`, and adds each file that it reads to `inputs`. */
function savedWorld(file: string, inputs: string[]): SavedWorld {
  const read = (each: string): string | undefined => {
    inputs.push(each);
    return diskShelf.read(each);
  };
  inputs.push(file);
  const task = openTask(file, undefined, { ...diskShelf, read });
  return writeTask({ ...task, name: `${withoutExtension(path.basename(file))}.wld` });
}

/** Reads the world of the program's `REM @world`. A fault is only a warning, since it can be mended in the page. */
function ownWorld(source: Source, dialect: Dialect | undefined, inputs: string[]): SavedWorld | undefined {
  try {
    const file = ownWorldFileOf(loadWithRobot(source, dialect).loaded.program, source.path);
    return file === undefined ? undefined : savedWorld(file, inputs);
  } catch (thrown) {
    say("warning", `the page opens without its world: ${explainWorldFault(thrown)}`, source.name);
    return undefined;
  }
}

function workOf(source: Source, { world, dialect }: PageFlags, inputs: string[]): Work {
  if (source.path !== undefined) inputs.push(source.path);
  return {
    name: source.path === undefined ? DEFAULT_NAME : path.basename(source.path),
    text: source.text,
    dialect: dialect?.name,
    world: world === undefined ? ownWorld(source, dialect, inputs) : savedWorld(world, inputs),
  };
}

/** Gives the named program, or else the starter, or else a blank one to carry a world or a dialect. */
function sourceOf(file: string | undefined, handout: Handout | undefined, flags: PageFlags): Source | undefined {
  if (file !== undefined) return readSource(file);
  const needsOne = flags.world !== undefined || flags.dialect !== undefined;
  if (handout?.starter) return { ...handout.starter, path: handout.starter.name };
  return needsOne ? { name: DEFAULT_NAME, text: "", path: undefined } : undefined;
}

/** Reads all that the page is to hold. None of it tells where a file was. */
export async function gatherContents(file: string | undefined, flags: PageFlags): Promise<Contents> {
  const inputs: string[] = [];
  if (flags.play) {
    if (file === undefined) throw new CommandError("--play needs the file of the program to play");
    return { data: { examples: [], worlds: [], work: workOf(readSource(file), flags, inputs), play: true }, inputs };
  }
  const examples = bundledPrograms()
    .map(readBundled)
    .map(({ name, text }) => ({ name, text }));
  const handout = flags.exercise === undefined ? undefined : await openHandout(flags.exercise, examples, inputs);
  const source = sourceOf(file, handout, flags);
  const work = source && workOf(source, flags, inputs);
  if (handout && file !== undefined) say("note", `the page holds ${source?.name} in place of the exercise's starter`);
  const shared = { worlds: bundledWorlds(), work };
  if (handout) return { data: { ...shared, examples: handout.examples, exercise: handout.exercise }, inputs };
  const exercises = await Promise.all(namesIn(EXERCISES_FOLDER).map(exerciseFiles));
  return { data: { ...shared, examples, exercises }, inputs };
}

/** The build puts the template beside the command. */
const TEMPLATE = path.join(import.meta.dirname, "playground-template.html");

export const pageWith = (data: PageData): string =>
  fs.readFileSync(TEMPLATE, "utf8").replace("<!-- data -->", () => dataElement(data));

export function writePage(file: string, { data, inputs }: Contents): void {
  const input = [...inputs, TEMPLATE].find((each) => isSameFile(each, file));
  if (input !== undefined) throw new CommandError(`-o would overwrite ${input}, from which the page is made`);
  writeFile(file, pageWith(data));
}
