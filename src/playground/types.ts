import type { Lesson } from "../exports/robot.js";
import type { SourceOptions } from "../index.js";

export interface TextFile {
  readonly name: string;
  readonly text: string;
}

/** The command writes this into the page as JSON. */
export interface PageData {
  /** These are the bundled programs, without any that solves one of a handout's exercises. */
  readonly examples: readonly TextFile[];
  /** These are the bundled worlds and their goals, under their files' names. */
  readonly worlds: readonly TextFile[];
  /** The page opens on this program, if the command named one. */
  readonly work?: Work | undefined;
  /** A students' page has the teacher's exercises, without their solutions. Any other has the bundled course. */
  readonly lessons?: readonly Lesson[];
  /** Only a page that is not for students has the bundled exercises, for the teacher's view. */
  readonly exercises?: readonly ExerciseFiles[] | undefined;
  /** The page only plays `work`, and has no editor until one is asked for. */
  readonly play?: true;
}

/** The files of an exercise's folder, each named by its path from there. */
export interface ExerciseFiles {
  readonly name: string;
  readonly files: readonly TextFile[];
}

/** A saved world is the text of a `.wld` file and the text of its goal. */
export interface SavedWorld extends TextFile {
  readonly goal?: string | undefined;
}

/** Work is a program with the dialect and the world that were chosen for it. */
export interface Work extends TextFile {
  /** The dialect is undefined if the text decides it. */
  readonly dialect?: SourceOptions["dialect"];
  readonly world?: SavedWorld | undefined;
}

/** Shows a message, with a button for each offer, and leaves the focus alone. Only "info" disappears by itself. */
export type Notify = (message: string, tone?: "info" | "lasting" | "error", offers?: readonly Offer[]) => void;

type Offer = { readonly label: string; act(): void };
