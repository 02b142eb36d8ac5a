// Prepares an exercise for the page that students get. It loses its solution, its hidden tests, the teacher's comments
// and the paths of the teacher's files. The command and the playground both make that page with this.

import type { DialectName } from "../language/dialect.js";
import { bareReeborgsWorld } from "../robot/formats/reeborg.js";
import { goalFileOf, writeTask } from "../robot/formats/world-files.js";
import { baseName, DEFAULT_NAME } from "../text/source.js";
import { BUNDLED_PREFIX, type Exercise, HIDDEN_MARKS, type PackedExercise } from "./exercise.js";
import { mark, type ProgramFile } from "./mark.js";
import { describeTask, type OpenPicture, type Prose } from "./markdown.js";
import { ABSOLUTE, folderOf, packExercise, sourceOf, unpackExercise, withSlashes } from "./read-exercise.js";
import { dataOf, YamlFile } from "./yaml.js";

export interface PageExercise extends PackedExercise {
  readonly statement?: readonly Prose[];
}

/** What a students' page holds of an exercise, and what the teacher should be told. */
export interface Handout {
  readonly exercise: PageExercise;
  /** The examples that earn no more marks than the starter, and so give nothing away. */
  readonly examples: readonly ProgramFile[];
  /** Its name is its path among the teacher's files, which must not enter the page. */
  readonly starter: ProgramFile | undefined;
  /** The path of the task's file, and why any of its pictures were left out. */
  readonly taskFile: string;
  readonly warnings: readonly string[];
}

const KEYS_OF_PATHS: readonly string[] = ["task", "starter", "world"];
const STAND_IN = /^elsewhere-(\d+)\//;

/**
 * Gives the copy that students may have. It lacks the solution, the hidden tests and the files that only those use, and
 * each folder that may lie outside the exercise's own is renamed. Its YAML is written afresh, so that nothing private
 * stays in a comment or an anchor.
 */
export function forStudents(packed: PackedExercise): PackedExercise {
  const source = sourceOf(packed);
  const folders: string[] = [];
  function disguised(typed: string): string {
    const path = withSlashes(typed);
    const folder = folderOf(path);
    if (!ABSOLUTE.test(folder) && !folder.split("/").includes("..")) return path;
    return `elsewhere-${folders.push(folder)}/${path.slice(folder.length)}`;
  }
  function original(file: string): string {
    const path = file.replace(STAND_IN, (whole, number) => folders[number - 1] ?? whole);
    return ABSOLUTE.test(path) || path.startsWith(BUNDLED_PREFIX) ? path : folderOf(packed.path) + path;
  }
  const { tests } = unpackExercise(packed);
  const hidden = tests.filter((test) => test.hidden);
  const data = dataOf(new YamlFile(source.read(packed.path) ?? "", packed.path).root) as { tests: unknown[] };
  const shown = {
    ...data,
    solution: undefined,
    tests: data.tests.filter((_, index) => !tests[index]?.hidden),
    ...(hidden.length > 0 && { [HIDDEN_MARKS]: String(hidden.reduce((sum, { marks }) => sum + marks, 0)) }),
  };
  const text = JSON.stringify(shown, (key, value) => {
    if (!KEYS_OF_PATHS.includes(key)) return value;
    return Array.isArray(value) ? value.map(disguised) : disguised(value);
  });
  const name = baseName(packed.path);
  return packExercise(name, {
    read: (file) => (file === name ? text : source.read(original(file))),
    list: (folder) => source.list(original(folder)),
  });
}

/** Writes the worlds' files afresh, so that they have no comments, scripts or anything else that marking does not use. */
function withBareWorlds(packed: PackedExercise): PackedExercise {
  const { read, list } = sourceOf(packed);
  const bare = new Map<string, string | undefined>();
  for (const { name, isRandom, draw } of new Set(unpackExercise(packed).tests.flatMap((test) => test.worlds))) {
    // Only the JSON of Reeborg's World can describe a random world.
    const { text, goal } = isRandom ? { text: bareReeborgsWorld(read(name) ?? "") } : writeTask(draw(1));
    bare.set(name, text).set(goalFileOf(name), goal);
  }
  return packExercise(packed.path, { list, read: (file) => (bare.has(file) ? bare.get(file) : read(file)) });
}

/** It marks each of the bundled `examples`, which can take seconds. Throws an ExerciseError or a WorldError. */
export async function makeHandout(
  packed: PackedExercise,
  examples: readonly ProgramFile[],
  openPicture: OpenPicture,
): Promise<Handout> {
  const exercise = unpackExercise(packed);
  const { task, starter } = exercise;
  const pathOf = (text: string | undefined): string =>
    packed.files.find(([, content]) => content === text)?.[0] ?? packed.path;
  const { prose, warnings } = await describeTask(task ?? "", folderOf(pathOf(task)), openPicture);
  const given = mark({ name: DEFAULT_NAME, text: starter ?? "" }, exercise).marks;
  return {
    exercise: { ...withBareWorlds(forStudents(packed)), statement: prose },
    examples: examples.filter((example) => mark(example, exercise).marks <= given),
    starter: starter === undefined ? undefined : { name: pathOf(starter), text: starter },
    taskFile: pathOf(task),
    warnings,
  };
}

interface Starter extends ProgramFile {
  readonly dialect?: DialectName | undefined;
  readonly world?: (ProgramFile & { readonly goal?: string | undefined }) | undefined;
}

/** A page holds each exercise as a lesson, which has all that is needed to open it without reading its YAML. */
export interface Lesson extends Pick<Exercise, "title" | "dialect" | "hiddenMarks"> {
  /** Work and progress are stored under this. */
  readonly id: string;
  readonly starter: Starter;
  /** If this has no `statement`, the page reads the task's Markdown when the lesson is opened. */
  readonly exercise: PageExercise;
}

/** Gives the FNV-1a hash of all but an exercise's tests. Stored work is found by it, so it must never change. */
export function identityOf(work: Starter | undefined, exercise?: Exercise): string {
  const { title, task, starter = "" } = exercise ?? {};
  const text = JSON.stringify([work?.name, work?.text, work?.dialect, work?.world, title, task, exercise && starter]);
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** `exercise` is what `packed` holds, and `work` is its starter or a program in that one's place. */
export function makeLesson(packed: PageExercise, exercise: Exercise, work: Starter | undefined): Lesson {
  const { title, dialect, hiddenMarks, file = "exercise.bas" } = exercise;
  const starter = work ?? { name: file, text: "" };
  return { id: identityOf(work, exercise), title, dialect, hiddenMarks, starter, exercise: packed };
}

/** Drops a lesson that is given again, and numbers the IDs of any that differ only in their tests. */
export function distinctLessons(given: readonly Lesson[]): Lesson[] {
  const lessons = [...new Map(given.map((lesson) => [JSON.stringify(lesson), lesson])).values()];
  return lessons.map((lesson, index) => {
    const earlier = lessons.slice(0, index).filter(({ id }) => id === lesson.id).length;
    return earlier === 0 ? lesson : { ...lesson, id: `${lesson.id}-${earlier + 1}` };
  });
}

/** Writes a page's data as an element. Every `<` in it is escaped, since it could end that element. */
export const dataElement = (data: object): string =>
  `<script type="application/json" id="data">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`;
