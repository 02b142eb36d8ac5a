// The first step of the teacher's view opens an exercise, edits its files, checks it and downloads it.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics, type Diagnostic as Underline } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { describeCheck, type PackedExercise, unpackExercise } from "../../exports/robot.js";
import type { Diagnostic } from "../../index.js";
import { acceptDrops, button, div, download, element, link, optionGroups, paragraph, TEACHER_HASH } from "../dom.js";
import { offsetOf } from "../editor/code-editor.js";
import { theme } from "../editor/theme.js";
import { askForName, confirmDeletion } from "../shell/overlays.js";
import type { ExerciseFiles, PageData } from "../types.js";
import { counted, reasonOf } from "../wording.js";
import { JobWorker } from "../worker/supervision.js";
import { type Content, type Draft, type DraftStore, packDraft, textOf } from "./drafts.js";
import { contentOf, draftOf, zipOfDraft } from "./exercise-files.js";
import { Activity, buttonRow, type Chosen, chooser, diagnosticOf, dropped, step } from "./steps.js";

/** An exercise that has no faults, with the files that it was read from. */
export interface OpenExercise {
  readonly name: string;
  readonly draft: Draft;
  readonly packed: PackedExercise;
}

/** No draft's name holds a slash, so an option that starts with one names a bundled exercise. */
const BUNDLED = "/";
const QUIET_MS = 200;
const CAUTION =
  "Edits are kept in this browser, which may clear them. " +
  "The download holds the solution and the hidden tests, so it is not for students.";
const UNSAVED = "This browser's storage is full or blocked, so these edits are not kept. Download the exercise.";

export class ExerciseStep {
  readonly section: HTMLElement;
  private readonly exercises = element("select", { "aria-label": "Exercise" });
  private readonly files = element("select", { "aria-label": "File of the exercise" });
  private readonly verdict = element("p", { role: "status" });
  private readonly unsaved = element("p", { class: "error", role: "alert" });
  private readonly editor = new EditorView();
  private readonly workspace = element("div");
  private readonly activity = new Activity();
  private name = "";
  private path = "";
  private timer: number | undefined;

  constructor(
    private readonly data: PageData,
    private readonly drafts: DraftStore,
    private readonly changed: () => void,
  ) {
    const { exercises, files } = this;
    const take = (chosen: Chosen): Promise<void> => this.activity.run(() => this.take(chosen));
    const create = (path: string): void => void this.activity.run(async () => this.addFile(path.trim(), { text: "" }));
    this.workspace.append(
      buttonRow(
        files,
        button("New file", () => askForName("Name the new file", "solution.bas", create, "Create")),
        chooser("Add files", (chosen) => this.activity.run(() => this.addFiles(chosen))),
        button("Delete file", () => this.remove("file", this.path, [this.path])),
      ),
      div("code-editor", this.editor.dom),
      this.verdict,
      this.unsaved,
      buttonRow(
        button("Check the exercise", () => this.activity.run((signal) => this.check(signal)), { class: "primary" }),
        button("Download the exercise", () => download(`${this.name}.zip`, zipOfDraft(this.draft), "application/zip")),
        button("Delete the exercise", () => this.remove("exercise", this.name, [...this.draft.keys()])),
      ),
      div("note small", CAUTION),
    );
    this.section = step(
      "1. Write the exercise",
      paragraph("Choose one to start from, or drop your own here as files, a folder or a .zip."),
      buttonRow(exercises, chooser("Open files or a .zip", take), chooser("Open a folder", take, true)),
      this.workspace,
      this.activity.element,
    );
    acceptDrops(this.section, (transfer) => take(dropped(transfer)));
    exercises.addEventListener("change", () => this.choose(exercises.value));
    files.addEventListener("change", () => this.showFile(files.value));
    // Another tab may have changed the exercise, and the next keystroke here must not undo that.
    for (const type of ["storage", "pageshow"]) window.addEventListener(type, () => this.show(this.name, this.path));
    const names = drafts.names();
    this.show(names.find((name) => location.hash === addressOf(name)) ?? names[0] ?? "");
  }

  /** Gives the exercise as it now stands, or throws its fault. */
  open(): OpenExercise {
    const { name, draft } = this;
    if (draft.size === 0) throw new Error("Open an exercise in step 1 first.");
    return { name, draft, packed: packDraft(draft, this.data.worlds) };
  }

  private get draft(): Draft {
    return this.drafts.read(this.name);
  }

  /** A teacher can start from a bundled exercise, or from a lesson, which is named here by its number and its ID. */
  private get bundled(): ExerciseFiles[] {
    const lessons = (this.data.lessons ?? []).map(({ id, exercise }, index) => ({
      name: id.replace(/.*\//, `${String(index + 1).padStart(2, "0")}-`),
      files: exercise.files.flatMap(([name, text]) => (name.startsWith("bundled:") ? [] : { name, text })),
    }));
    return [...(this.data.exercises ?? []), ...lessons];
  }

  private choose(value: string): void {
    const bundled = this.bundled.find(({ name }) => BUNDLED + name === value);
    const draft = new Map(bundled?.files.map(({ name, text }) => [name, { text }]));
    this.activity.cancel();
    this.activity.say([]);
    this.show(bundled ? this.drafts.add(bundled.name, draft) : value);
  }

  private async take(chosen: Chosen): Promise<void> {
    const { name, draft, leftOut } = await draftOf(await chosen());
    this.show(this.drafts.add(name, draft));
    if (leftOut > 0) this.activity.say([`Left out ${counted(leftOut, "file")} that the exercise does not name.`]);
  }

  private addFile(path: string, content: Content): void {
    if (!/^[^/\\:]+(?:\/[^/\\:]+)*$/.test(path) || /(?:^|\/)\./.test(path))
      throw new Error(`"${path}" is not a file's name, such as task.md or worlds/maze.wld.`);
    if ([...this.draft.keys()].some((each) => each.toLowerCase() === path.toLowerCase()))
      throw new Error(`The exercise already has ${path}. Delete that file first.`);
    this.drafts.write(this.name, path, content);
    this.show(this.name, path);
  }

  private async addFiles(chosen: Chosen): Promise<void> {
    for (const file of await chosen()) this.addFile(file.name, await contentOf(file));
  }

  private remove(kind: string, name: string, paths: readonly string[]): void {
    confirmDeletion(kind, `${name} will be removed from this browser.`, () => {
      for (const path of paths) this.drafts.remove(this.name, path);
      this.show(this.name);
    });
  }

  private async check(signal: AbortSignal): Promise<void> {
    const worker = new JobWorker(signal, ({ done = 0, total = 1 }) => this.activity.showProgress(done, total));
    const check = await worker.doOnly("check", this.open().packed);
    this.activity.say(describeCheck(check), check.problems.length > 0);
  }

  /** Shows an exercise, with this file of it or else its YAML. */
  private show(name: string, path = ""): void {
    if (name !== this.name) this.path = "";
    this.name = name;
    const paths = [...this.draft.keys()];
    const bundled = this.bundled.map((each) => new Option(each.name, BUNDLED + each.name));
    const own = this.drafts.names().map((each) => new Option(each, each));
    const prompt = element("option", { value: "", disabled: true }, "Choose an exercise");
    this.exercises.replaceChildren(prompt, ...optionGroups({ "Your exercises": own, "Start from": bundled }));
    this.exercises.value = paths.length > 0 ? name : "";
    this.files.replaceChildren(...paths.map((each) => new Option(each, each)));
    this.workspace.hidden = paths.length === 0;
    if (location.hash.startsWith(TEACHER_HASH)) window.history.replaceState(null, "", addressOf(name));
    this.showFile(paths.includes(path) ? path : (paths.find((each) => /\.ya?ml$/i.test(each)) ?? paths[0] ?? ""));
  }

  private showFile(path: string): void {
    const text = textOf(this.draft.get(path));
    const doc = text ?? "This is a picture.";
    const isShown = path === this.path && doc === this.editor.state.doc.toString();
    this.path = path;
    this.files.value = path;
    const extensions = [
      theme,
      lineNumbers(),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorState.readOnly.of(text === undefined),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": `Text of ${path}`, tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && this.store(state.doc.toString())),
    ];
    if (!isShown) this.editor.setState(EditorState.create({ doc, extensions }));
    this.review();
  }

  private store(text: string): void {
    this.drafts.write(this.name, this.path, { text });
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.review(), QUIET_MS);
  }

  /** Reads the exercise again, and shows its first fault or else what it is worth. */
  private review(): void {
    const { editor, verdict } = this;
    let fault: Diagnostic | undefined;
    try {
      const { tests } = unpackExercise(this.open().packed);
      const marks = tests.reduce((sum, test) => sum + (test.bonus ? 0 : test.marks), 0);
      verdict.replaceChildren(`No errors: ${counted(tests.length, "test")}, out of ${counted(marks, "mark")}.`);
    } catch (thrown) {
      fault = diagnosticOf(thrown);
      verdict.replaceChildren(element("span", { class: "error" }, ...this.placeOf(fault), reasonOf(thrown)));
    }
    const underlines = fault?.file === this.path ? [underlineOf(editor.state.doc, fault)] : [];
    editor.dispatch(setDiagnostics(editor.state, underlines));
    this.unsaved.textContent = this.drafts.unsaved.size > 0 ? UNSAVED : "";
    this.changed();
  }

  private placeOf(fault: Diagnostic | undefined): (Node | string)[] {
    if (!fault) return [];
    const goTo = (): void => {
      this.show(this.name, fault.file);
      const anchor = offsetOf(this.editor.state.doc, fault.line, fault.column);
      this.editor.dispatch({ selection: { anchor }, scrollIntoView: true });
      this.editor.focus();
    };
    return [link(`${fault.file}:${fault.line}:${fault.column}`, goTo), " "];
  }
}

function underlineOf(doc: Text, { line, column, message }: Diagnostic): Underline {
  const from = offsetOf(doc, line, column);
  return { from, to: doc.lineAt(from).to, severity: "error", message };
}

/** The address names the open exercise, so that a reload comes back to it. */
const addressOf = (name: string): string => `${TEACHER_HASH}/${encodeURIComponent(name)}`;
