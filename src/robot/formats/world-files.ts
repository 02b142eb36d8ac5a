// Reads and writes the files of worlds. A path and a text go in, and a `WorldFile` comes out, which gives a world and
// its goal for any seed. A faulty file throws a `WorldError` that has its place. Nothing in a file is ever run.
//
// This file chooses the format and finds a goal that lies in a second file. RUR-PLE's `.wld` is in `wld-reader.ts` and
// `wld-writer.ts`, Stanford's Karel in `karel.ts`, and the JSON of Reeborg's World in `reeborg.ts`. Both
// `.wld` and `json.ts` read their text with `wld-scanner.ts`.
import { findDirective } from "../../language/directives.js";
import { splitLines } from "../../text/source.js";
import { asksAnything, fixedWorldFile, type Task, type WorldFile } from "../world.js";
import { readKarelWorld } from "./karel.js";
import { mayBeReeborgsWorld, readReeborgsWorld } from "./reeborg.js";
import { readGoal, readWld } from "./wld-reader.js";
import { writeWorld } from "./wld-writer.js";

/** Reads files, by paths with `/` between their parts. A method that cannot do its work throws. */
export interface FileSource {
  /** Gives undefined if there is no such file. */
  read(path: string): string | undefined;
  /** Gives the names in a folder, or undefined if the path is not a folder. */
  list(path: string): string[] | undefined;
}

export const NO_FILES: FileSource = { read: () => undefined, list: () => undefined };

type Reader = (path: string, text: string, files: FileSource) => WorldFile;

export const goalFileOf = (path: string): string => `${path.replace(/\.wld$/i, "")}.goal.wld`;

const readRurPle: Reader = (name, text, files) => {
  const { world, goal, warnAtGoal } = readWld(text, name);
  const goalPath = goalFileOf(name);
  const goalText = files.read(goalPath);
  if (warnAtGoal) {
    const remarks = goalText === undefined ? [] : [warnAtGoal(`this goal is used, and ${goalPath} is ignored`)];
    return fixedWorldFile({ name, world, goal }, remarks, asksAnything(goal) ? undefined : name);
  }
  if (goalText === undefined) return fixedWorldFile({ name, world, goal }, [], goalPath);
  return fixedWorldFile({ name, world, goal: readGoal(goalText, goalPath, world) });
};

const READERS: ReadonlyMap<string, Reader> = new Map([
  [".wld", readRurPle],
  [".w", readKarelWorld],
  [".json", readReeborgsWorld],
]);

export const WORLD_EXTENSIONS: readonly string[] = [...READERS.keys()];

const extensionOf = (name: string): string => /\.\w+$/.exec(name)?.[0].toLowerCase() ?? "";

export const hasWorldExtension = (name: string): boolean => READERS.has(extensionOf(name));

export const withoutExtension = (name: string): string =>
  hasWorldExtension(name) ? name.slice(0, -extensionOf(name).length) : name;

/** Matches the end of the name of a file that holds only a goal. */
export const GOAL_ENDING = /(?:\.goal\.wld|_end\.w)$/i;

/** Only a path such as this can mean a bundled world. It captures the world's name. */
export const BUNDLED_PATH = /^(?:worlds\/)?([\w-]+)(?:\.wld)?$/;

/** Whether the name is that of a world, and not of a goal or of anything else. */
export const isWorldName = (name: string): boolean =>
  !name.startsWith(".") && hasWorldExtension(name) && !GOAL_ENDING.test(name);

/** The text counts for more than the extension, since `--save-world` writes RUR-PLE's form under any name. */
const readerOf = (path: string, text: string): Reader =>
  /^[\uFEFF \t]*avenues *=/im.test(text) ? readRurPle : (READERS.get(extensionOf(path)) ?? readRurPle);

/** Whether a file with a world's extension is JSON of some other kind, such as a class's results. */
export function isOtherJson(path: string, files: FileSource): boolean {
  if (READERS.get(extensionOf(path)) !== readReeborgsWorld) return false;
  const text = files.read(path) ?? "";
  return readerOf(path, text) === readReeborgsWorld && !mayBeReeborgsWorld(text);
}

/** Gives the names of the worlds in a folder, or undefined if the path is not a folder. */
export const worldsIn = (folder: string, files: FileSource): string[] | undefined =>
  files.list(folder)?.filter((name) => isWorldName(name) && !isOtherJson(`${folder}/${name}`, files));

/** Reads a world, with the goal that it holds or else any that lies beside it. Throws a WorldError. */
export const readWorldFile: Reader = (path, text, files) => readerOf(path, text)(path, text, files);

/** A world's file, and any `.goal.wld` that goes with it, which replaces a goal that the file holds. */
export interface TaskTexts {
  readonly name: string;
  readonly text: string;
  readonly goal?: string | undefined;
}

/** The name's extension tells the form of the text, and the seed draws a random world. Throws a WorldError. */
export function readTask({ name, text, goal }: TaskTexts, seed = 1): Task {
  const task = readWorldFile(name, text, NO_FILES).draw(seed);
  return goal === undefined ? task : { ...task, goal: readGoal(goal, goalFileOf(name), task.world) };
}

/** Writes RUR-PLE's form, which `readTask` knows under any name. */
export function writeTask({ name, world, goal }: Task): TaskTexts {
  return { name, text: writeWorld(world), goal: asksAnything(goal) ? writeWorld(goal) : undefined };
}

/** Gives the file that a program's `REM @world` names. */
export const worldNamedIn = (program: string): string | undefined =>
  findDirective(splitLines(program, ""), "world")?.value;
