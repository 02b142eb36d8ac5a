import path from "node:path";
import type { PackedExercise } from "../../classroom/exercise.js";
import { didYouMean } from "../../text/spelling.js";
import { CommandError } from "../system/exit.js";
import { pathsIn, statOf } from "../system/files.js";
import { BUNDLED, bundledExercises } from "./programs.js";
import { diskShelf } from "./worlds.js";

export const EXERCISE_FILE = "exercise.yaml";

/** Says what a mistyped name may have meant. A lesson is also known by its number alone, or its words alone. */
export function adviceOn(name: string, ...others: string[]): string {
  const names = [...bundledExercises().keys(), ...others];
  const lesson = names.find((each) =>
    [name.toLowerCase(), `0${name}`].some((part) => each.split(/-(.*)/).includes(part)),
  );
  return lesson
    ? `; did you mean ${lesson}?`
    : didYouMean(name.toLowerCase(), names) || "; tinybasic exercise lists them";
}

/** Gives the file of that name, or else the bundled exercise, or else the exercise in the folder of that name. */
function locate(name: string): string | undefined {
  const found = statOf(name);
  if (found && !found.isDirectory()) return name;
  // A bundled name comes first, because a student's own folder is likely to bear it.
  const file = path.join(bundledExercises().get(name.toLowerCase()) ?? name, EXERCISE_FILE);
  return statOf(file) && file;
}

/** Gives the file of an exercise, or of each exercise in a folder of them. A folder of the user's hides `course`. */
export function locateAll(name: string): string[] {
  const one = locate(name);
  if (one !== undefined) return [one];
  const files = (statOf(name) ? pathsIn(name) : []).flatMap((each) => {
    const file = /\.ya?ml$/i.test(each) ? each : path.join(each, EXERCISE_FILE);
    return !path.basename(each).startsWith(".") && statOf(file) ? file : [];
  });
  if (files.length > 0) return files;
  if (name.toLowerCase() === path.basename(BUNDLED.course)) return locateAll(BUNDLED.course);
  const reason = statOf(name) ? `; that folder holds no ${EXERCISE_FILE}` : adviceOn(name, "course");
  throw new CommandError(`there is no exercise ${name}${reason}`);
}

/** Reads an exercise and every file that it needs. Throws whatever `reportThrown` can explain. */
export async function openExercise(nameOrFile: string): Promise<PackedExercise> {
  const { packExercise } = await import("../../classroom/read-exercise.js");
  const [file = "", other] = locateAll(nameOrFile);
  if (other !== undefined) throw new CommandError(`${nameOrFile} holds several exercises; name one, such as ${file}`);
  return packExercise(file.replaceAll(path.sep, "/"), diskShelf);
}
