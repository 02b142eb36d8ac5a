// The second step of the teacher's view writes the students' page, from this page's own style and script.

import { makeLesson, readWorldFile, unpackExercise, worldNamedIn, writeTask } from "../../exports/robot.js";
import { button, download, paragraph } from "../dom.js";
import { pageWith } from "../shell/file-menu.js";
import { stemOf } from "../storage/files.js";
import type { PageData, SavedWorld, TextFile } from "../types.js";
import { reasonOf } from "../wording.js";
import { inWorker, type NewWorker } from "../worker/supervision.js";
import { type Draft, shelfOf } from "./drafts.js";
import type { OpenExercise } from "./exercise-step.js";
import { Activity, buttonRow, step } from "./steps.js";

/** Reads the world of the starter's `REM @world`, which is a file of the exercise or else a bundled world. */
function worldOf(starter: TextFile, draft: Draft, worlds: readonly TextFile[]): SavedWorld | undefined {
  const named = worldNamedIn(starter.text);
  if (named === undefined) return undefined;
  const shelf = shelfOf(draft, worlds);
  const name = `${stemOf(named)}.wld`;
  for (const path of [starter.name.replace(/[^/]*$/, "") + named, `bundled:${name}`]) {
    const text = shelf.read(path);
    if (text !== undefined) return writeTask({ ...readWorldFile(path, text, shelf).draw(1), name });
  }
  throw new Error(`there is no world file ${named}`);
}

export function createPageStep(data: PageData, newWorker: NewWorker, open: () => OpenExercise): HTMLElement {
  const { examples, worlds } = data;
  const activity = new Activity();

  async function writePage(signal: AbortSignal): Promise<void> {
    const { name, draft, packed } = open();
    const handout = await inWorker(newWorker, { kind: "handout", exercise: packed, examples, files: draft }, signal);
    const { starter, exercise } = handout;
    const warnings = handout.warnings.map((warning) => `Warning: ${warning}.`);
    let world: SavedWorld | undefined;
    try {
      world = starter && worldOf(starter, draft, worlds);
    } catch (thrown) {
      warnings.push(`Warning: the page opens without its world: ${reasonOf(thrown)}.`);
    }
    const work = starter && { name: starter.name.replace(/^.*\//s, ""), text: starter.text, world };
    const lessons = [makeLesson(exercise, unpackExercise(exercise), work)];
    download(`${name}.html`, pageWith({ worlds, examples: handout.examples, lessons }), "text/html");
    activity.say([`Downloaded ${name}.html.`, ...warnings]);
  }

  return step(
    "2. Hand it out",
    paragraph(
      "Students get one file, with the task, the starter and a button that marks their work. ",
      "It holds no solution and no hidden test.",
    ),
    buttonRow(button("Download the students' page", () => activity.run(writePage), { class: "primary" })),
    activity.element,
  );
}
