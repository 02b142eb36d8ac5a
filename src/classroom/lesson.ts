// A page holds each of its exercises as a lesson. The command and the playground both make lessons with this.

import type { DialectName } from "../language/dialect.js";
import type { Exercise } from "./exercise.js";
import type { PageExercise } from "./handout.js";
import type { ProgramFile } from "./mark.js";

interface Starter extends ProgramFile {
  readonly dialect?: DialectName | undefined;
  readonly world?: (ProgramFile & { readonly goal?: string | undefined }) | undefined;
}

/** A lesson has all that a page needs in order to open it without reading its YAML. */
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
