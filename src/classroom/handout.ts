// Prepares an exercise for the page that students get. It loses its solution, its hidden tests, the teacher's comments
// and the paths of the teacher's files. The command and the playground both make that page with this.

import { type Json, KEYS_OF_WORLDS, readJson } from "../robot/formats/reeborg-json.js";
import { WldScanner } from "../robot/formats/wld-scanner.js";
import { goalFileOf, type WorldFile, writeTask } from "../robot/formats/world-files.js";
import { baseName, DEFAULT_NAME } from "../text/source.js";
import { BUNDLED_PREFIX, type PackedExercise } from "./exercise.js";
import { mark, type ProgramFile } from "./mark.js";
import { describeTask, type OpenPicture, type Prose } from "./markdown.js";
import {
  ABSOLUTE,
  folderOf,
  HIDDEN_MARKS,
  packExercise,
  sourceOf,
  unpackExercise,
  withSlashes,
} from "./read-exercise.js";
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

function plainValue({ value }: Json): unknown {
  if (value instanceof Map) return Object.fromEntries([...value].map(([key, member]) => [key, plainValue(member)]));
  return Array.isArray(value) ? value.map(plainValue) : value;
}

/** Writes a world's files afresh, so that they have no comments, scripts or anything else that marking does not use. */
function bareFilesOf(world: WorldFile, original: string): [path: string, text: string | undefined][] {
  if (!world.isRandom) {
    const { text, goal } = writeTask(world.draw(1));
    return [
      [world.name, text],
      [goalFileOf(world.name), goal],
    ];
  }
  // Only the JSON of Reeborg's World can describe a random world.
  const members = Object.entries(plainValue(readJson(new WldScanner(original, world.name))) as object);
  return [[world.name, JSON.stringify(Object.fromEntries(members.filter(([key]) => KEYS_OF_WORLDS.includes(key))))]];
}

function withBareWorlds(packed: PackedExercise): PackedExercise {
  const source = sourceOf(packed);
  const worlds = new Set(unpackExercise(packed).tests.flatMap((test) => test.worlds));
  const bare = new Map([...worlds].flatMap((world) => bareFilesOf(world, source.read(world.name) ?? "")));
  return packExercise(packed.path, {
    ...source,
    read: (file) => (bare.has(file) ? bare.get(file) : source.read(file)),
  });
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

/** Writes a page's data as an element. Every `<` in it is escaped, since it could end that element. */
export const dataElement = (data: object): string =>
  `<script type="application/json" id="data">${JSON.stringify(data).replaceAll("<", "\\u003c")}</script>`;
