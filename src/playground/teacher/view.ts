// The teacher's view takes the playground's place, and has four steps: write an exercise, hand it out, mark the class,
// and take the marks. Each calls the code that the command calls, so both give the same pages and the same marks.
//
// - exercise-step.ts opens, edits, checks and downloads an exercise, and drafts.ts keeps it in the browser.
// - students-page.ts writes the page that students get.
// - class-steps.ts marks a class and gives its sheets. Students' work stays in the tab's memory, and is never stored.
// - steps.ts has what the steps share: their frames, their buttons, and the reading of files that are dropped on them.

import { div, element } from "../dom.js";
import { openStorages } from "../storage/bookmark.js";
import type { PageData } from "../types.js";
import type { NewWorker } from "../worker/supervision.js";
import { ClassSteps } from "./class-steps.js";
import { DraftStore } from "./drafts.js";
import { ExerciseStep } from "./exercise-step.js";
import { createPageStep } from "./students-page.js";

/** Adds the view to the page, and returns it. */
export function createView(data: PageData, newWorker: NewWorker): HTMLElement {
  const drafts = new DraftStore(openStorages().local);
  const marking: ClassSteps = new ClassSteps(newWorker, () => exercise.open());
  const exercise = new ExerciseStep(data, drafts, newWorker, () => marking.outdate());
  const title = element("h1", { tabindex: -1 }, "Set and mark an exercise");
  const back = element("a", { href: "#" }, "Back to the playground");
  const header = element("header", { class: "shell-top bar row wrap" }, title, back);
  const privacy = div("note", "Nothing is sent anywhere. It all happens in this browser.");
  const steps = [exercise.section, createPageStep(data, newWorker, () => exercise.open()), ...marking.sections];
  window.addEventListener("beforeunload", (event) => {
    if (drafts.unsaved.size > 0) event.preventDefault();
  });
  return document.body.appendChild(div("teacher", header, element("main", {}, privacy, ...steps)));
}
