// The last two steps of the teacher's view mark a class in workers, and give its feedback and its sheets.

import type { NamedBytes, SheetRow, Student } from "../../exports/robot.js";
import * as classroom from "../../exports/robot.js";
import { acceptDrops, button, details, download, element, link, paragraph } from "../dom.js";
import { doNothing, showDialog } from "../shell/overlays.js";
import { zipOf } from "../storage/files.js";
import { counted } from "../wording.js";
import { JobFailure, JobWorker } from "../worker/supervision.js";
import type { OpenExercise } from "./exercise-step.js";
import { Activity, buttonRow, type Chosen, chooser, dropped, reading, step } from "./steps.js";

interface MarkedStudent {
  readonly student: Student;
  readonly row: SheetRow;
  readonly page: string;
  /** The text that was marked, if any could be read. */
  readonly program: string | undefined;
}

/** A whole class's marks. Those of a class that was cancelled halfway cannot be downloaded. */
interface Sheet {
  readonly exercise: OpenExercise;
  readonly testNames: readonly string[];
  readonly marked: readonly MarkedStudent[];
}

const MOST_WORKERS = 4;
const MOST_NAMED = 5;

/** A job that fails costs only its own student's marks. */
function asCrash(thrown: unknown): { crash: string } {
  if (thrown instanceof JobFailure) return { crash: thrown.message };
  throw thrown;
}

/** The feedback is shown in a frame that may run nothing, and the program as text, so that neither is stored. */
function showStudent({ student, page, program }: MarkedStudent): void {
  // A link within a frame's own document would otherwise lead to the playground's address.
  const srcdoc = page.replaceAll('<a href="#', '<a href="about:srcdoc#');
  const frame = element("iframe", { class: "teacher-feedback", title: "Feedback", sandbox: "", srcdoc });
  const listing = program !== undefined && details("The program as it was handed in", element("pre", {}, program));
  showDialog(student.name, [listing, frame], [button("Close", doNothing, { class: "primary" })]);
}

function tableRow(marked: MarkedStudent): HTMLElement {
  const { student, marks, outOf, problem, tests } = marked.row;
  const failed = tests.filter(({ reason, bonus }) => reason !== undefined && !bonus).map(({ name }) => name);
  const opener = link(student, () => showStudent(marked));
  const score = element("td", { class: failed.length === 0 && "good" }, `${marks} of ${outOf}`);
  const trouble = element("td", {}, problem ?? failed.join(", "));
  return element("tr", {}, element("th", { scope: "row" }, opener), score, trouble);
}

export class ClassSteps {
  readonly sections: readonly HTMLElement[];
  private readonly marking = new Activity();
  private readonly saving = new Activity();
  private readonly rows = element("tbody");
  private readonly table = element("div", { class: "teacher-marks", hidden: true });
  private readonly outdated = element("div", { class: "row wrap", hidden: true });
  private readonly column = element("input", { type: "text", value: "Grade", size: 14 });
  private files: NamedBytes[] = [];
  private sheet: Sheet | undefined;

  constructor(private readonly open: () => OpenExercise) {
    const take = (chosen: Chosen): Promise<void> => this.marking.run((signal) => this.mark(chosen, signal));
    const fill = (chosen: Chosen): Promise<void> => this.save((sheet) => this.fillGradebook(sheet, chosen));
    const headings = ["Student", "Marks", "What went wrong"].map((name) => element("th", { scope: "col" }, name));
    this.table.append(element("table", {}, element("thead", {}, element("tr", {}, ...headings)), this.rows));
    this.outdated.append(
      element("span", { class: "error" }, "The exercise has changed since the class was marked."),
      button("Mark again", () => take(async () => this.files)),
    );
    const marks = step(
      "3. Mark the class",
      paragraph("Drop the class's .zip or folder here. Students' work is not stored, so a reload forgets it."),
      buttonRow(chooser("Choose a .zip or programs", take), chooser("Choose the class's folder", take, true)),
      this.marking.element,
      this.outdated,
      this.table,
    );
    const sheets = step(
      "4. Take the marks",
      buttonRow(
        button("Download the CSV", () => this.save(downloadCsv), { class: "primary" }),
        button("Download the feedback", () => this.save(downloadFeedback)),
      ),
      paragraph("Or drop your course system's grading sheet (.csv) here, and get it back with the marks in."),
      buttonRow(element("label", {}, "Column for the marks ", this.column), chooser("Fill in a gradebook", fill)),
      this.saving.element,
    );
    acceptDrops(marks, (transfer) => take(dropped(transfer)));
    acceptDrops(sheets, (transfer) => fill(dropped(transfer)));
    this.sections = [marks, sheets];
  }

  /** Says so if the exercise is no longer the one on which the class was marked. */
  outdate(): void {
    try {
      const { sheet } = this;
      this.outdated.hidden = !sheet || JSON.stringify(sheet.exercise.packed) === JSON.stringify(this.open().packed);
    } catch {
      this.outdated.hidden = false;
    }
  }

  private async mark(chosen: Chosen, signal: AbortSignal): Promise<void> {
    const opened = this.open();
    const exercise = classroom.unpackExercise(opened.packed);
    const files = await chosen();
    const name = files[0]?.name.split("/")[0] ?? "the class";
    const { students, leftOut } = await reading(name, () => classroom.takeInClass(files, exercise.file));
    signal.throwIfAborted();
    if (students.length === 0) throw new Error("No student's work is there. A program's name should end in .bas.");
    this.files = files;
    this.sheet = undefined;
    this.outdate();
    this.saving.say([]);
    this.rows.replaceChildren();
    this.table.hidden = false;

    const scheme = { exercise: opened.packed, wantsPages: true };
    const length = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);
    const workers = Array.from({ length }, () => new JobWorker(signal));
    const marked: MarkedStudent[] = [];
    const programs = new Map<Student, string>();
    await classroom
      .markClass(students, exercise, scheme, {
        workers: workers.map((worker) => ({
          mark: (work) => worker.do("markSubmission", work, scheme).catch(asCrash),
        })),
        read(student, dialectOf) {
          const program = classroom.programOf(student, dialectOf);
          if ("text" in program) programs.set(student, program.text);
          return program;
        },
        onResult: ({ student, marks, page = "" }) => {
          signal.throwIfAborted();
          const row = classroom.rowOf(student.name, student.file, marks, student.id);
          const result = { student, row, page, program: programs.get(student) };
          this.marking.showProgress(marked.push(result), students.length);
          this.rows.append(tableRow(result));
        },
      })
      .finally(() => {
        for (const worker of workers) worker.stop();
      });
    this.sheet = { exercise: opened, testNames: exercise.tests.map((test) => test.name), marked };
    this.outdate();
    const names = leftOut.slice(0, MOST_NAMED).map((file) => file.name);
    const summary = `Marked ${counted(marked.length, "student")}. A name opens that student's feedback and program.`;
    const omitted = `Left out ${counted(leftOut.length, "file")} as nobody's work, such as ${names.join(", ")}.`;
    this.marking.say(leftOut.length > 0 ? [summary, omitted] : [summary]);
  }

  private save(write: (sheet: Sheet) => Promise<void>): Promise<void> {
    return this.saving.run(async () => {
      if (!this.sheet) throw new Error("Mark the whole class in step 3 first.");
      await write(this.sheet);
    });
  }

  private async fillGradebook({ marked }: Sheet, chosen: Chosen): Promise<void> {
    const [file, other] = await chosen();
    if (!file || other) throw new Error("Give one sheet, as a .csv file.");
    const { bytes, unmatched } = await reading(file.name, async () => {
      const gradebook = await classroom.readGradebook(file.bytes, this.column.value.trim() || undefined);
      return gradebook.fill(marked.map(({ row }) => row));
    });
    const name = file.name.replace(/(?:\.\w+)?$/, "-marked$&");
    download(name, bytes.slice(), "text/csv");
    this.saving.say([`Downloaded ${name}.`, ...unmatched], unmatched.length > 0);
  }
}

async function downloadCsv({ exercise, testNames, marked }: Sheet): Promise<void> {
  const rows = marked.map(({ row }) => row);
  download(`${exercise.name}-marks.csv`, await classroom.sheetAsCsv(testNames, rows), "text/csv");
}

async function downloadFeedback({ exercise, marked }: Sheet): Promise<void> {
  const names = classroom.pageNames(marked.map(({ student }) => student.name));
  const pages = marked.map(({ page }, index) => ({ name: names[index] ?? "", text: page }));
  download(`${exercise.name}-feedback.zip`, zipOf(pages), "application/zip");
}
