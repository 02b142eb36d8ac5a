// Reads and writes the files of worlds. A path and a text go in, and a `WorldFile` comes out, which gives a world and
// its goal for any seed. A faulty file throws a `WorldError` that has its place. Nothing in a file is ever run.
//
// This file chooses the format and finds a goal that lies in a second file. RUR-PLE's `.wld` is in `wld-reader.ts` and
// `wld-writer.ts`, Stanford's Karel in `karel.ts`, and the JSON of Reeborg's World in `reeborg.ts` and
// `reeborg-json.ts`. Both `.wld` and JSON are read with `wld-scanner.ts`.
import { findDirective } from "../../language/directives.js";
import type { Diagnostic } from "../../text/diagnostic.js";
import { splitLines } from "../../text/source.js";
import { asksAnything, type Task } from "../world.js";
import { readKarelGoal, readKarelWorld } from "./karel.js";
import { readReeborgsWorld } from "./reeborg.js";
import { mayBeReeborgsWorld } from "./reeborg-json.js";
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

/** A world's file, with its goal. */
export interface WorldFile {
  readonly name: string;
  /** Whether the seed matters. */
  readonly isRandom: boolean;
  /** What the user should know of how it was read. */
  readonly remarks: readonly Diagnostic[];
  /** If the world has no goal, this is the path of the file that would hold one. */
  readonly missingGoal?: string | undefined;
  draw(seed: number): Task;
}

type Reader = (path: string, text: string, files: FileSource) => WorldFile;

/** Gives the path of the file that holds the goal of a `.wld`. */
export const goalFileOf = (path: string): string => `${path.replace(/\.wld$/i, "")}.goal.wld`;

/** Makes a `WorldFile` that is the same for every seed. */
export function fixedWorldFile(task: Task, remarks: readonly Diagnostic[] = [], missingGoal?: string): WorldFile {
  return { name: task.name, isRandom: false, remarks, missingGoal, draw: () => task };
}

const readRurPle: Reader = (name, text, files) => {
  const { world, own } = readWld(text, name);
  const goalPath = goalFileOf(name);
  const goalText = files.read(goalPath);
  if (own) {
    const remarks = goalText === undefined ? [] : [own.warning(`this goal is used, and ${goalPath} is ignored`)];
    return fixedWorldFile({ name, world, goal: own.goal }, remarks, asksAnything(own.goal) ? undefined : name);
  }
  if (goalText === undefined) return fixedWorldFile({ name, world, goal: {} }, [], goalPath);
  return fixedWorldFile({ name, world, goal: readGoal(goalText, goalPath, world) });
};

const readKarel: Reader = (name, text, files) => {
  const { world, remarks } = readKarelWorld(text, name);
  const goalPath = name.replace(/\.w$/i, "_end$&");
  const goalText = files.read(goalPath);
  if (goalText === undefined) return fixedWorldFile({ name, world, goal: {} }, remarks, goalPath);
  const end = readKarelGoal(goalText, goalPath, world);
  return fixedWorldFile({ name, world, goal: end.goal }, [...remarks, ...end.remarks]);
};

const readReeborg: Reader = (name, text) => {
  const file = readReeborgsWorld(name, text);
  return { ...file, name, missingGoal: asksAnything(file.draw(0).goal) ? undefined : name };
};

const READERS: ReadonlyMap<string, Reader> = new Map([
  [".wld", readRurPle],
  [".w", readKarel],
  [".json", readReeborg],
]);

export const WORLD_EXTENSIONS: readonly string[] = [...READERS.keys()];

const extensionOf = (name: string): string => /\.\w+$/.exec(name)?.[0].toLowerCase() ?? "";

export const hasWorldExtension = (name: string): boolean => READERS.has(extensionOf(name));

export const withoutExtension = (name: string): string =>
  hasWorldExtension(name) ? name.slice(0, -extensionOf(name).length) : name;

/** Whether the name is that of a world, and not of a goal or of anything else. */
export const isWorldName = (name: string): boolean =>
  !name.startsWith(".") && hasWorldExtension(name) && !/(?:\.goal\.wld|_end\.w)$/i.test(name);

/** The text counts for more than the extension, since `--save-world` writes RUR-PLE's form under any name. */
const readerOf = (path: string, text: string): Reader =>
  /^[\uFEFF \t]*avenues *=/im.test(text) ? readRurPle : (READERS.get(extensionOf(path)) ?? readRurPle);

/** Whether a file with a world's extension is JSON of some other kind, such as a class's results. */
export function isOtherJson(path: string, files: FileSource): boolean {
  if (READERS.get(extensionOf(path)) !== readReeborg) return false;
  const text = files.read(path) ?? "";
  return readerOf(path, text) === readReeborg && !mayBeReeborgsWorld(text);
}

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
