// Makes the playground's page. The build leaves a template that holds the page's script. This file gathers the data
// for it (the examples, the worlds, the lessons, and any program to open on) and puts that in as JSON.
//
// The classroom's `handout.ts` strips an exercise of what students must not see, and `server.ts` serves the page.

import fs from "node:fs";
import path from "node:path";
import { BUNDLED_PREFIX } from "../../classroom/exercise.js";
import { dataElement, distinctLessons, type Lesson, makeHandout, makeLesson } from "../../classroom/handout.js";
import { describeTask, type OpenPicture } from "../../classroom/markdown.js";
import { packExercise, unpackExercise } from "../../classroom/read-exercise.js";
import type { Dialect } from "../../language/dialect.js";
import type { ExerciseFiles, PageData, SavedWorld, TextFile, Work } from "../../playground/types.js";
import type { OpenedFile } from "../../repl/io.js";
import { withoutExtension, worldNamedIn, writeTask } from "../../robot/formats/world-files.js";
import { DEFAULT_NAME } from "../../text/source.js";
import { EXERCISE_FILE, locateAll, openExercise } from "../opening/exercises.js";
import { BUNDLED, bundledPrograms, loadWithRobot, readSource } from "../opening/programs.js";
import { diskShelf, explainWorldFault, openTask, ownWorldFileOf } from "../opening/worlds.js";
import { CommandError, reasonOf } from "../system/exit.js";
import { isSameFile, namesIn, pathsIn, readText } from "../system/files.js";
import { say } from "../system/output.js";
import { writeFile } from "../system/write-file.js";

interface Contents {
  readonly data: PageData;
  /** The paths of the user's files that went into it. */
  readonly inputs: readonly string[];
}

export interface PageFlags {
  readonly exercise?: readonly string[];
  readonly world?: string;
  readonly dialect?: Dialect;
  readonly play?: true;
}

type Source = Pick<OpenedFile, "name" | "text" | "path">;

const OUTSIDE_PROGRAM = /\.\.\/\S*\.bas/;

const textFileAt = (file: string): TextFile => ({ name: path.basename(file), text: readText(file, file).text });

/** Gives a bundled exercise for a teacher to start from. A solution outside its folder is brought in. */
async function exerciseFiles(name: string): Promise<ExerciseFiles> {
  const packed = await openExercise(path.join(BUNDLED.exercises, name, EXERCISE_FILE));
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
function sourceOf(file: string | undefined, flags: PageFlags, starter?: TextFile): Source | undefined {
  if (file !== undefined) return readSource(file);
  const needsOne = flags.world !== undefined || flags.dialect !== undefined;
  if (starter) return { ...starter, path: starter.name };
  return needsOne ? { name: DEFAULT_NAME, text: "", path: undefined } : undefined;
}

/** A lesson of the bundled course opens as its `file`. Its ID has no number, so it outlasts rewording and reordering. */
function asBundled(lesson: Lesson, folder: string, name = lesson.starter.name): Lesson {
  const id = `course/${path.basename(folder).replace(/^\d+-/, "")}`;
  return { ...lesson, id, starter: { ...lesson.starter, name } };
}

/** Only the first lesson's Markdown is read here, since as data it would take the page past its size. */
async function bundledLesson(folder: string, index: number): Promise<Lesson> {
  const within = (file: string): string => (file.startsWith(BUNDLED_PREFIX) ? file : path.join(folder, file));
  const packed = packExercise(EXERCISE_FILE, {
    read: (file) => diskShelf.read(within(file)),
    list: (inner) => diskShelf.list(within(inner)),
  });
  const exercise = unpackExercise(packed);
  const { file = DEFAULT_NAME, starter: text = "", task = "" } = exercise;
  const named = worldNamedIn(text);
  const work = { name: file, text, world: named === undefined ? undefined : savedWorld(within(named), []) };
  const statement = index === 0 ? (await describeTask(task, folder, picturesOnDisk(folder, []))).prose : undefined;
  return asBundled(makeLesson({ ...packed, ...(statement && { statement }) }, exercise, work), folder);
}

/** Makes the students' lessons, and keeps only the examples that give none of them away. */
async function handOut(
  file: string | undefined,
  flags: PageFlags,
  all: readonly TextFile[],
  inputs: string[],
): Promise<Pick<PageData, "examples" | "lessons">> {
  const paths = flags.exercise?.flatMap(locateAll) ?? [];
  if (paths.length > 1 && (file ?? flags.world) !== undefined)
    throw new CommandError("a program or --world can go with one exercise, but not with several");
  const lessons: Lesson[] = [];
  let examples = all;
  for (const each of paths) {
    const [packed, folder] = [await openExercise(each), path.dirname(each)];
    inputs.push(...packed.files.map(([name]) => name));
    const handout = await makeHandout(packed, examples, picturesOnDisk(folder, inputs));
    for (const warning of handout.warnings) say("warning", warning, handout.taskFile);
    const [source, exercise] = [sourceOf(file, flags, handout.starter), unpackExercise(handout.exercise)];
    if (file !== undefined) say("note", `the page holds ${source?.name} in place of the exercise's starter`);
    const lesson = makeLesson(handout.exercise, exercise, source && workOf(source, flags, inputs));
    const isBundled = file === undefined && path.dirname(folder) === BUNDLED.course;
    lessons.push(isBundled ? asBundled(lesson, folder, exercise.file) : lesson);
    examples = handout.examples;
  }
  return { examples, lessons: distinctLessons(lessons) };
}

/** Reads all that the page is to hold. None of it tells where a file was. */
export async function gatherContents(file: string | undefined, flags: PageFlags): Promise<Contents> {
  const inputs: string[] = [];
  if (flags.play) {
    if (file === undefined) throw new CommandError("--play needs the file of the program to play");
    return { data: { examples: [], worlds: [], work: workOf(readSource(file), flags, inputs), play: true }, inputs };
  }
  const examples = bundledPrograms().map((name) => textFileAt(path.join(BUNDLED.programs, `${name}.bas`)));
  const worlds = pathsIn(BUNDLED.worlds).map(textFileAt);
  if (flags.exercise) return { data: { worlds, ...(await handOut(file, flags, examples, inputs)) }, inputs };
  const source = sourceOf(file, flags);
  const work = source && workOf(source, flags, inputs);
  const exercises = await Promise.all(namesIn(BUNDLED.exercises).map(exerciseFiles));
  const lessons = await Promise.all(pathsIn(BUNDLED.course).map(bundledLesson));
  return { data: { worlds, work, examples, exercises, lessons }, inputs };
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
