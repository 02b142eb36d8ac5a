// The teacher's view takes the playground's place, and has four steps: write an exercise, hand it out, mark the class,
// and take the marks. Each calls the code that the command calls, so both give the same pages and the same marks.
// This file has the second step.
//
// - exercise-step.ts opens, edits, checks and downloads an exercise, and drafts.ts keeps it in the browser.
// - class-steps.ts marks a class and gives its sheets. Students' work stays in the tab's memory, and is never stored.
// - steps.ts has what the steps share: their frames, their buttons, and the reading of files that are dropped on them.

import {
  BUNDLED_PATH,
  makeLesson,
  readWorldFile,
  unpackExercise,
  worldNamedIn,
  writeTask,
} from "../../exports/robot.js";
import { button, div, download, element, paragraph } from "../dom.js";
import { pageWith } from "../shell/file-menu.js";
import { openStorages } from "../storage/browser.js";
import { stemOf } from "../storage/files.js";
import type { PageData, SavedWorld, TextFile } from "../types.js";
import { reasonOf } from "../wording.js";
import { JobWorker } from "../worker/supervision.js";
import { ClassSteps } from "./class-steps.js";
import { type Draft, DraftStore, folderOf, shelfOf } from "./drafts.js";
import { ExerciseStep, type OpenExercise } from "./exercise-step.js";
import { Activity, buttonRow, step } from "./steps.js";

/** Reads the world of the starter's `REM @world`, which is a file of the exercise or else a bundled world. */
function worldOf(starter: TextFile, draft: Draft, worlds: readonly TextFile[]): SavedWorld | undefined {
  const named = worldNamedIn(starter.text);
  if (named === undefined) return undefined;
  const shelf = shelfOf(draft, worlds);
  const name = `${stemOf(named)}.wld`;
  const bundled = BUNDLED_PATH.test(named) ? [`bundled:${name}`] : [];
  for (const path of [folderOf(starter.name) + named, ...bundled]) {
    const text = shelf.read(path);
    if (text !== undefined) return writeTask({ ...readWorldFile(path, text, shelf).draw(1), name });
  }
  throw new Error(`there is no world file ${named}`);
}

/** This step writes the students' page from this page's own style and script. */
function createPageStep(data: PageData, open: () => OpenExercise): HTMLElement {
  const { examples, worlds } = data;
  const activity = new Activity();

  async function writePage(signal: AbortSignal): Promise<void> {
    const { name, draft, packed } = open();
    const handout = await new JobWorker(signal).doOnly("makeHandout", packed, examples, draft);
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

/** Adds the view to the page, and returns it. */
export function createView(data: PageData): HTMLElement {
  const drafts = new DraftStore(openStorages().local);
  const marking: ClassSteps = new ClassSteps(() => exercise.open());
  const exercise = new ExerciseStep(data, drafts, () => marking.outdate());
  const title = element("h1", { tabindex: -1 }, "Set and mark an exercise");
  const back = element("a", { href: "#", class: "push" }, "Back to the playground");
  const header = element("header", { class: "shell-top bar row wrap" }, title, back);
  const privacy = div("note", "Nothing is sent anywhere. It all happens in this browser.");
  const steps = [exercise.section, createPageStep(data, () => exercise.open()), ...marking.sections];
  window.addEventListener("beforeunload", (event) => {
    if (drafts.unsaved.size > 0) event.preventDefault();
  });
  return document.body.appendChild(div("teacher", header, element("main", {}, privacy, ...steps)));
}
