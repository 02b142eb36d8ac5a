// Finds and reads a robot's world, which a flag or a program's `REM @world` names: a path or a bundled world.

import path from "node:path";
import { BUNDLED_PREFIX } from "../../classroom/exercise.js";
import { type Directive, findDirective } from "../../language/directives.js";
import type { Program } from "../../lowering/instructions.js";
import * as formats from "../../robot/formats/world-files.js";
import { type Task, WorldError, type WorldFile } from "../../robot/world.js";
import { diagnose, summarise } from "../../text/diagnostic.js";
import { baseName } from "../../text/source.js";
import { listed } from "../../text/wording.js";
import { freshSeed } from "../../vm/devices/random.js";
import { CommandError, explainThrown } from "../system/exit.js";
import { namesIn, readText, statOf } from "../system/files.js";
import { report, say } from "../system/output.js";
import { BUNDLED, bundledExercises } from "./programs.js";

const WORLD_KINDS = listed(formats.WORLD_EXTENSIONS, "or");

function bundledWorld(name: string): string | undefined {
  const stem = formats.BUNDLED_PATH.exec(name)?.[1];
  const file = path.join(BUNDLED.worlds, `${stem}.wld`);
  return stem && statOf(file) ? file : undefined;
}

/** Gives the file of that name, or else the bundled world. */
const locate = (name: string): string => (statOf(name) ? name : (bundledWorld(name) ?? name));

const onDisk = (file: string): string =>
  file.startsWith(BUNDLED_PREFIX) ? path.join(BUNDLED.worlds, path.basename(file.slice(BUNDLED_PREFIX.length))) : file;

/** The disk, read as programs are read. `bundled:NAME.wld` is a bundled world, and its goal lies beside it. */
export const diskShelf: formats.FileSource = {
  read: (file) => (statOf(onDisk(file)) ? readText(onDisk(file), file).text : undefined),
  list: (folder) => (statOf(folder)?.isDirectory() ? namesIn(folder) : undefined),
};

export const explainWorldFault = (thrown: unknown): string =>
  thrown instanceof WorldError ? summarise(thrown.diagnostic) : explainThrown(thrown);

/** Reads a world to run in, with its goal, which is `{}` if there is none. An unreadable goal is only a warning. */
export function openTask(name: string, seed: number = freshSeed(), shelf: formats.FileSource = diskShelf): Task {
  const located = locate(name);
  const { text } = readText(located, name);
  let file: WorldFile;
  try {
    file = formats.readWorldFile(located, text, shelf);
  } catch (thrown) {
    // If the fault is the world's own, this throws it again.
    file = formats.readWorldFile(located, text, formats.NO_FILES);
    if (file.missingGoal !== undefined) say("warning", `the goal is not judged: ${explainWorldFault(thrown)}`, name);
  }
  report(file.remarks);
  return { ...file.draw(seed), name };
}

/** Finds a file to use in place of a world that is missing from the program's folder, and what to call it. */
function standInFor(name: string, programPath: string): [file: string, title: string] | undefined {
  const folder = path.dirname(programPath);
  // A browser saves a world without its folder, and the playground as a `.wld`.
  const bare = baseName(name);
  const stem = formats.withoutExtension(bare);
  const downloaded = [bare, `${stem}.wld`].map((each) => path.join(folder, each)).find(statOf);
  if (downloaded) return [downloaded, downloaded];
  const bundled = bundledWorld(name);
  if (bundled) return [bundled, `the bundled world ${stem}`];
  // A program that has its own folder of worlds was not downloaded alone, so its world is simply missing.
  if (!formats.BUNDLED_PATH.test(name) || statOf(path.join(folder, path.dirname(name)))) return undefined;
  // The world or the program must be named after the exercise, so that a teacher's open.wld is not taken for `trail`'s.
  const owns = (exercise: string): boolean =>
    [bare, path.basename(programPath)].some((file) => file.startsWith(path.basename(exercise)));
  const exercise = [...bundledExercises().values()].find(owns);
  if (exercise === undefined || !statOf(path.join(exercise, name))) return undefined;
  return [path.join(exercise, name), `${bare} of the bundled exercise ${path.basename(exercise)}`];
}

/** Finds the file that a `REM @world` names. It must be a world, so that errors cannot be made to quote other files. */
export function worldFileOf({ value, line, at }: Directive, programPath = "."): string {
  const refuse = (why: string): never => {
    throw new WorldError(diagnose("error", "world", line, at, why));
  };
  const needsPath = `@world needs the path of a ${WORLD_KINDS} file`;
  if (!formats.hasWorldExtension(value)) return bundledWorld(value) ?? refuse(needsPath);
  const checked = (file: string): string =>
    formats.isOtherJson(file, diskShelf) ? refuse(`${file} is not from Reeborg's World`) : file;
  const named = path.isAbsolute(value) ? value : path.join(path.dirname(programPath), value);
  if (statOf(named)) return checked(named);
  const lack = `there is no world file ${named}`;
  const [file, title] = standInFor(value, programPath) ?? refuse(`${lack}; put ${baseName(value)} beside the program`);
  say("note", `${lack}, so the robot is in ${title}`, line.file);
  return checked(file);
}

export const holdsGoal = (file: string): boolean =>
  formats.readWorldFile(file, readText(file, file).text, formats.NO_FILES).missingGoal === undefined;

export function ownWorldFileOf({ listing }: Program, programPath: string | undefined): string | undefined {
  const directive = findDirective(listing.lines, "world");
  return directive && worldFileOf(directive, programPath);
}

/** Reads a world and its goal, both of which must be readable, and reports any remarks on them. */
export function openWorldFile(name: string): WorldFile {
  const located = locate(name);
  const file = formats.readWorldFile(located, readText(located, name).text, diskShelf);
  report(file.remarks);
  return file;
}

function openGradedWorld(name: string): WorldFile {
  const file = openWorldFile(name);
  const { missingGoal } = file;
  if (missingGoal !== undefined) {
    const lack = missingGoal === name ? "the world has no goal" : `there is no ${path.basename(missingGoal)}`;
    say("note", `${lack}, so any program that turns the robot off passes`, name);
  }
  return { ...file, name, draw: (seed) => ({ ...file.draw(seed), name }) };
}

/** Opens a world, or every world in a folder, each with its goal. */
export function openGradedWorlds(name: string): WorldFile[] {
  const files = formats.worldsIn(name, diskShelf)?.map((each) => path.join(name, each)) ?? [name];
  if (files.length === 0) throw new CommandError(`the folder ${name} holds no ${WORLD_KINDS} worlds`);
  return files.map(openGradedWorld);
}
