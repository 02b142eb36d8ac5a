// Finds a program by its name, reads it, and loads it with the robot's words. A name is a path, `-` for standard
// input, or the name of a bundled program. `worlds.ts` and `exercises.ts` do the same for worlds and exercises.

import path from "node:path";
import type { Dialect } from "../../language/dialect.js";
import { inOwnCodePage, type Loaded, type LoadOptions, loadProgram } from "../../loader/load.js";
import type { OpenedFile } from "../../repl/io.js";
import { Robot } from "../../robot/robot.js";
import { robotExtension } from "../../robot/words.js";
import { EMPTY_WORLD } from "../../robot/world.js";
import { didYouMean } from "../../text/spelling.js";
import { type VocabularyOf, vocabulariesWith } from "../../vm/vocabularies.js";
import { CommandError } from "../system/exit.js";
import { namesIn, pathsIn, readText, statOf } from "../system/files.js";
import { STDIN } from "../system/streams.js";

const inPrograms = (folder: string): string => path.join(import.meta.dirname, "..", "programs", folder);
/** The folders of what is bundled. They lie beside `dist`, from which the command runs. */
export const BUNDLED: Readonly<Record<"programs" | "worlds" | "exercises" | "course", string>> = {
  programs: inPrograms(""),
  worlds: inPrograms("worlds"),
  exercises: inPrograms("exercises"),
  course: inPrograms("course"),
};
export const STANDARD_INPUT = "-";
const EXTENSION = ".bas";

export function bundledPrograms(): string[] {
  return namesIn(BUNDLED.programs).flatMap((name) => (name.endsWith(EXTENSION) ? path.basename(name, EXTENSION) : []));
}

/** This folder among the bundled exercises is not one to set, but one for a teacher to start from. */
export const BLANK = "blank";

/** Gives the folder of each bundled exercise and lesson, under its name. */
export function bundledExercises(): Map<string, string> {
  const folders = [BUNDLED.exercises, BUNDLED.course].flatMap(pathsIn).filter((each) => path.basename(each) !== BLANK);
  return new Map(folders.map((folder) => [path.basename(folder), folder]));
}

export function readBundled(program: string): OpenedFile {
  const name = program + EXTENSION;
  const file = path.join(BUNDLED.programs, name);
  return { ...readText(file, name), name, path: file, isBundled: true };
}

/** This makes the robot's words only if they are asked for, as they are for a file that is not Unicode. */
const withAnyRobot: VocabularyOf = (dialect) => vocabulariesWith([robotExtension(new Robot(EMPTY_WORLD))])(dialect);

function readProgramText(file: string | typeof STDIN, name: string, dialect: Dialect | undefined): OpenedFile {
  const { bytes, ...guessed } = readText(file, name);
  const decoded = inOwnCodePage(bytes, guessed, { file: name, dialect, vocabularyOf: withAnyRobot });
  return { ...decoded, bytes, name, path: file === STDIN ? undefined : file, isBundled: false };
}

/** Reads the file of that name, or else the bundled program. A dialect that the user named decides its code page. */
export function readSource(file: string, dialect?: Dialect): OpenedFile {
  if (file === STANDARD_INPUT) return readProgramText(STDIN, "<stdin>", dialect);
  const found = statOf(file);
  if (!found || found.isDirectory()) {
    const bundled = bundledPrograms();
    const wanted = file.toLowerCase();
    if (bundled.includes(wanted)) return readBundled(wanted);
    const suggestion = statOf(file + EXTENSION)
      ? `; did you mean ${file}${EXTENSION}?`
      : didYouMean(wanted.replace(EXTENSION, "."), bundled);
    if (!found && suggestion) throw new CommandError(`cannot read ${file}: no such file${suggestion}`);
  }
  return readProgramText(file, file, dialect);
}

export interface OpenProgram {
  readonly source: OpenedFile;
  readonly loaded: Loaded;
  readonly options: LoadOptions;
  /** The robot that the program's robot words drive. */
  readonly robot: Robot;
}

/** Loads a program as every command does: with the robot's words. */
export function loadWithRobot(
  { name, text }: Pick<OpenedFile, "name" | "text">,
  dialect: Dialect | undefined,
  acceptLabels = false,
): Omit<OpenProgram, "source"> {
  const robot = new Robot(EMPTY_WORLD);
  const options = { file: name, dialect, acceptLabels, vocabularyOf: vocabulariesWith([robotExtension(robot)]) };
  return { loaded: loadProgram(text, options), options, robot };
}

export function openProgram(file: string, dialect: Dialect | undefined): OpenProgram {
  const source = readSource(file, dialect);
  return { source, ...loadWithRobot(source, dialect) };
}
