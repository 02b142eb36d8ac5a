// The task's pane shows the open lesson, marks the work on it, and leads to the other lessons.

import { describeTask, type Lesson, type Marks, type Prose, unpackExercise } from "../../exports/robot.js";
import { button, div, element, group, icon, iconButton, link, note, scrollingGroup } from "../dom.js";
import type { Model } from "../model.js";
import type { Work } from "../types.js";
import { counted, reasonOf } from "../wording.js";
import { JobWorker } from "../worker/supervision.js";
import { type MarksHost, marksView, proseView } from "./exercise.js";
import type { Layout } from "./layout.js";
import { doNothing, showDialog } from "./overlays.js";

interface CourseHost extends MarksHost {
  runExample(text: string, dialect: Work["dialect"]): void;
}

async function statementOf({ exercise }: Lesson): Promise<readonly Prose[]> {
  const { prose } = await describeTask(unpackExercise(exercise).task ?? "", "", () => {
    throw new Error("only a handout holds pictures");
  });
  return prose;
}

export class CoursePanel {
  private readonly title = element("h2", { tabindex: -1 });
  private readonly prose = div("shell-prose");
  private readonly results = element("div");
  private readonly solution = element("div");
  private readonly solutionLink = link("See a solution", () => this.showSolution());
  private readonly body = scrollingGroup(
    "Task and marks",
    "shell-task-body fill",
    this.title,
    this.prose,
    this.results,
  );
  private readonly previous = iconButton("previous", "Previous lesson", () => this.move(-1));
  private readonly next = iconButton("next", "Next lesson", () => this.move(1));
  private readonly place = button([], () => this.showList(), { class: "shell-opener row", title: "List the lessons" });
  private readonly markButton = button([], () => (this.marking ? this.marking.abort() : void this.markWork()));
  private readonly onward = button(["Go on", icon("next")], () => this.move(1), { class: "primary push" });
  private readonly score = element("b", { class: "shell-score", role: "status" });
  private readonly stale = note("The program has changed since it was marked.");
  private readonly hiddenMarks = note();
  /** These lead back from free programming. */
  private readonly shortcuts: readonly HTMLElement[];
  private lesson: Lesson | undefined;
  private marking: AbortController | undefined;
  /** The marks that are shown were given to this work. */
  private marked: { readonly work: Work; readonly isFull: boolean } | undefined;

  constructor(
    private readonly layout: Layout,
    private readonly model: Model,
    private readonly host: CourseHost,
  ) {
    const { lessons, isHandout } = model;
    const leave = !isHandout && button("Free programming", () => this.open(undefined), { class: "shell-link push" });
    const bar = group("Lessons", "shell-lessons bar row wrap", this.previous, this.place, this.next, leave);
    const toProgram = link("Go to my program", () => host.goTo(model.editorState.doc.lines));
    const restart = link("Start again", () => model.restartLesson());
    const marks = [this.markButton, this.score, this.onward, this.stale, this.hiddenMarks];
    bar.hidden = lessons.length < 2;
    this.body.append(div("shell-lesson-links row wrap", toProgram, restart, this.solutionLink), this.solution);
    layout.task.append(bar, this.body, div("shell-marking bar row wrap", ...marks));
    this.shortcuts = lessons.length > 0 ? layout.addShortcut("Lessons", () => this.open(model.latestLesson)) : [];
    this.setMarking(undefined);
  }

  show(): void {
    const { lesson, lessons, work, progress, isHandout } = this.model;
    const isOther = lesson !== this.lesson;
    this.lesson = lesson;
    for (const shortcut of this.shortcuts) shortcut.hidden = lesson !== undefined;
    if (isOther) this.marking?.abort();
    if (!lesson) return;
    if (isOther) void this.showLesson(lesson);
    const { marked } = this;
    const { done, tried } = progress.of(lesson);
    const number = lessons.indexOf(lesson) + 1;
    const place = `Lesson ${number}/${lessons.length}${done ? " ✓" : ""}`;
    if (this.place.textContent !== place) this.place.textContent = place;
    // A button that is truly disabled would drop the focus.
    this.previous.ariaDisabled = String(number === 1);
    this.next.ariaDisabled = String(number === lessons.length);
    this.onward.hidden = !marked?.isFull || number === lessons.length;
    this.solutionLink.hidden = isHandout || !tried;
    this.stale.hidden = !marked || (marked.work.text === work.text && marked.work.dialect === work.dialect);
  }

  private async showLesson(lesson: Lesson): Promise<void> {
    const { title, hiddenMarks, exercise } = lesson;
    this.clearMarks("");
    this.title.textContent = title;
    this.hiddenMarks.hidden = hiddenMarks === undefined;
    this.hiddenMarks.textContent = `Tests worth ${counted(hiddenMarks ?? 0, "more mark")} are not shown here.`;
    for (const part of [this.prose, this.solution]) part.replaceChildren();
    const statement = exercise.statement ?? (await statementOf(lesson));
    if (lesson !== this.lesson) return;
    this.prose.replaceChildren(...statement.map((prose) => this.draw(prose)));
    // Scrolling lays the page out, which the first lesson of a visit need not wait for.
    requestAnimationFrame(() => this.body.scrollTo(0, 0));
  }

  private draw(prose: Prose): HTMLElement | string {
    return proseView(prose, (text) => this.host.runExample(text, this.lesson?.dialect));
  }

  /** The focus goes to what there is to read, or else to the editor. */
  private open(lesson: Lesson | undefined): void {
    this.model.openLesson(lesson);
    if (lesson) this.bringUp(this.title);
    else this.host.goTo(1);
  }

  private move(by: number): void {
    const { lessons } = this.model;
    const lesson = this.lesson && lessons[lessons.indexOf(this.lesson) + by];
    if (lesson) this.open(lesson);
  }

  private showList(): void {
    const { lessons, progress } = this.model;
    const buttons = lessons.map((lesson) => {
      const tick =
        progress.of(lesson).done && element("span", { class: "row", role: "img", "aria-label": "done" }, icon("tick"));
      const choose = (): void => {
        list.closest("dialog")?.close();
        this.open(lesson);
      };
      return button([lesson.title, tick], choose, { "aria-current": lesson === this.lesson && "step" });
    });
    const list = element("ol", { class: "shell-lesson-list" }, ...buttons.map((each) => element("li", {}, each)));
    showDialog("Lessons", [list], [button("Close", doNothing)]);
    list.querySelector<HTMLElement>("[aria-current]")?.focus();
  }

  private showSolution(): void {
    const text = (this.lesson && unpackExercise(this.lesson.exercise).solution?.text) ?? "";
    const heading = element("h2", { tabindex: -1 }, "One way to do it");
    const code = this.draw({ tag: "pre", attributes: { class: "basic" }, children: [text.trimEnd()] });
    this.solution.replaceChildren(heading, code);
    this.bringUp(heading);
  }

  private bringUp(heading: HTMLElement): void {
    this.layout.showView("Task");
    heading.focus({ preventScroll: true });
    this.body.scrollTop = heading.offsetTop;
  }

  private setMarking(next: AbortController | undefined): void {
    this.marking = next;
    this.markButton.replaceChildren(...(next ? [icon("cross"), "Cancel"] : [icon("tick"), "Mark my work"]));
  }

  private clearMarks(status: string): void {
    this.marked = undefined;
    this.score.textContent = status;
    this.score.classList.remove("good");
    this.results.replaceChildren();
  }

  private async markWork(): Promise<void> {
    const { lesson, work } = this.model;
    if (!lesson) return;
    const controller = new AbortController();
    this.setMarking(controller);
    this.clearMarks("Marking…");
    this.show();
    try {
      this.showMarks(lesson, work, await new JobWorker(controller.signal).doOnly("mark", work, lesson.exercise));
    } catch (thrown) {
      const status = controller.signal.aborted ? "Cancelled" : `Not marked: ${reasonOf(thrown)}`;
      if (lesson === this.lesson) this.clearMarks(status);
    }
    this.setMarking(undefined);
  }

  private showMarks(lesson: Lesson, work: Work, marks: Marks): void {
    const isFull = marks.tests.length > 0 && marks.tests.every(({ bonus, reason }) => bonus || reason === undefined);
    const heading = element("h2", { tabindex: -1 }, isFull ? "Well done!" : "Marks");
    this.marked = { work, isFull };
    this.score.textContent = `${marks.marks} of ${counted(marks.outOf, "mark")}`;
    this.score.classList.toggle("good", isFull);
    this.results.append(heading, marksView(marks, this.host));
    this.model.recordMarking(lesson, work.text, isFull);
    // Someone who has gone back to typing keeps the focus and the view.
    if (document.activeElement?.closest(".cm-editor, textarea, input")) this.body.scrollTop = heading.offsetTop;
    else {
      this.bringUp(heading);
      if (!this.onward.hidden) this.onward.focus();
    }
  }
}
