// The playground is one HTML page in which to edit, run, debug and mark programs. The command writes `PageData` into
// the page: the examples, the worlds, the lessons, and any program to open. What comes out is the user's work, in the
// browser's storage, in links and in downloads.
//
// This file makes the model and the panes, and connects them. What the user does goes to the model, which stores the
// change and calls `show`. That redraws whatever differs. Programs run in a Web Worker, so the page never freezes.
//
// - main.ts is the entry point of the script, both in the page and in its workers.
// - model.ts holds the open program and its world, and run.ts holds the state of its run.
// - storage/ keeps programs and worlds in the browser, and converts them to and from links and files.
// - worker/ runs and marks programs in workers. client.ts is the page's side, and server.ts is the worker's.
// - editor/, screen/ and robot/ are the three main panes.
// - shell/ is everything around them: the layout, the toolbar, the menus, the debugger's panel and the lesson.
// - play/ is the view that only plays a program.
// - teacher/ is the view in which a teacher sets an exercise and marks a class.
// - types.ts, dom.ts and wording.ts have the types, DOM helpers and text helpers that these share.

import type { Task } from "../exports/robot.js";
import { acceptKeys, TEACHER_HASH, undoActionOf } from "./dom.js";
import { analysisCache } from "./editor/analysis.js";
import { CodeEditor } from "./editor/code-editor.js";
import { Model } from "./model.js";
import { RobotPanel } from "./robot/robot-panel.js";
import { CoursePanel } from "./shell/course.js";
import { createControls, showInspection } from "./shell/debugger.js";
import { createFileMenu, downloadProgram, followLink } from "./shell/file-menu.js";
import { addHelp } from "./shell/help.js";
import { createEditorBar, Layout } from "./shell/layout.js";
import { doNothing, notify } from "./shell/overlays.js";
import { Tools } from "./shell/tools.js";
import { openStorages } from "./storage/browser.js";
import type { PageData, Work } from "./types.js";
import { SessionClient } from "./worker/client.js";

/** These elements handle Ctrl+Z themselves. */
const HAS_OWN_UNDO = "input:not([type=checkbox]), textarea, dialog, .cm-editor, .robot-panel";

/** Lets Undo and Redo work while a menu or a button has the focus, as one has after a tool. */
function undoCommand(editor: CodeEditor, event: KeyboardEvent): (() => void) | undefined {
  const action = undoActionOf(event);
  const hasOwn = event.target instanceof Element && event.target.closest(HAS_OWN_UNDO);
  return action && !hasOwn ? () => editor.perform(action) : undefined;
}

/** The browser sends its own Undo to whatever was typed in last, even an editor in the view that is hidden. */
function spareHiddenText(event: InputEvent): void {
  if (!(event.target instanceof Element && event.target.closest("[hidden]"))) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Shows the teacher's view in place of the shell while the address asks for it. It is made when first needed. */
function offerTeachersView(shell: HTMLElement, data: PageData): void {
  let view: Promise<HTMLElement> | undefined;
  async function follow(): Promise<void> {
    shell.hidden = location.hash.startsWith(TEACHER_HASH);
    if (shell.hidden) view ??= import("./teacher/view.js").then(({ createView }) => createView(data));
    const shown = await view;
    if (shown) shown.hidden = !shell.hidden;
    if (shell.hidden) shown?.querySelector("h1")?.focus();
  }
  window.addEventListener("hashchange", follow);
  window.addEventListener("beforeinput", spareHiddenText, { capture: true });
  void follow();
}

export function openPage(data: PageData): Promise<void> {
  /** Remembers what was last drawn, so that only what has changed is drawn again. */
  let drawn: Partial<Pick<Model, "work" | "world" | "listed" | "lesson"> & Pick<Model["run"], "state" | "scene">> = {};
  let inForce: Work["dialect"];
  let breakpoints: readonly number[] = [];

  const layout = new Layout();
  const showCounts = createEditorBar(layout.editorBar, (action) => editor.perform(action));
  const editor: CodeEditor = new CodeEditor(layout.editor, {
    dispatch: (transactions) => model.dispatch(transactions),
    breakpointsChanged(lines) {
      breakpoints = lines;
      sendBreakpoints();
    },
    checked(counts, dialect) {
      inForce = dialect;
      showCounts(counts, dialect);
      // The delay lets the editor draw its underlines first.
      if (counts) setTimeout(offerRobot);
    },
  });
  const session = new SessionClient(layout.screen, data, notify, {
    // A worker that cannot start is reported at once, before there is a model.
    state: (state) => queueMicrotask(() => model.run.receiveState(state)),
    scene: (scene, line) => model.run.receiveScene(scene, line),
    verdict: (verdict) => model.run.receiveVerdict(verdict),
    goTo,
    wantsKeys: () => !model.run.isStepping && layout.view !== "Robot" && layout.showView("Screen"),
    edited: (text) => model.editFromPrompt(text),
    opened: (file) => model.load(file),
    saved: (name) => downloadProgram(model, name),
    breakpointsMoved: (lines) => editor.setBreakpoints(lines),
  });
  const model: Model = new Model({
    data,
    storages: openStorages(),
    session,
    extensions: editor.extensions,
    notify,
    events: {
      editorChanged: (transactions) => editor.show(model.editorState, transactions),
      changed: show,
      opened() {
        robot.setBuilding(false);
        layout.resetRobot();
        layout.showTask(model.lesson !== undefined);
        offerRobot();
      },
    },
  });
  const robot: RobotPanel = new RobotPanel(layout.robot, model, (pace) => session.set("setPace", pace));
  const showControls = createControls(layout.controls, model.run, session, run);
  const tools = new Tools(layout.menus, model, goTo);
  addHelp(layout.menus, () => inForce, runExample);
  const course = new CoursePanel(layout, model, {
    goTo,
    runExample,
    replay(task) {
      session.set("setBreakpoints", breakpoints);
      model.replay(task);
      bringRobot();
    },
  });
  const showFiles = createFileMenu(layout, model, () => goTo(1), bringRobot);

  function show(): void {
    const { work, world, listed, lesson } = model;
    const { state, scene, line, isStepping, isExample } = model.run;
    const old = drawn;
    drawn = { work, world, listed, lesson, state, scene };
    if (old.work && lesson && lesson !== old.lesson) session.clearScreen();
    if (work !== old.work || world !== old.world) session.offer(model.sessionProgram);
    if (work !== old.work || listed !== old.listed) {
      document.title = `${work.name} – Tiny BASIC`;
      showFiles();
      tools.show();
    }
    course.show();
    if (state !== old.state) {
      if (state.kind === "idle") sendBreakpoints();
      showControls(state.kind);
      // The panel of variables stays up from one step to the next, so that it does not flicker.
      if (state.kind !== "running" || !isStepping) layout.paused.hidden = state.kind !== "paused";
      if (state.kind === "paused") showInspection(layout.paused, state.inspection, isExample ? doNothing : goTo);
    }
    if (scene && !old.scene) bringRobot();
    robot.show();
    editor.highlight(isExample ? undefined : line);
  }

  function offerRobot(): void {
    if (!layout.isRobotChosen && model.editorState.field(analysisCache).usesRobot) layout.showRobot(true);
  }

  function bringRobot(): void {
    layout.showRobot(true);
    if (!model.run.isStepping) layout.showView("Robot");
  }

  function run(isPaused: boolean): void {
    offerRobot();
    if (isPaused || layout.view === "Task") layout.showView("Code");
    session.set("setBreakpoints", breakpoints);
    model.start(isPaused);
  }

  function runExample(text: string, dialect: Work["dialect"], task?: Task): void {
    layout.revealScreen();
    session.set("setBreakpoints", []);
    model.runExample(text, dialect, task);
  }

  /** The editor's breakpoints must not stop an example. */
  function sendBreakpoints(): void {
    if (!model.run.isExample) session.set("setBreakpoints", breakpoints);
  }

  function goTo(line: number, column?: number, directive?: string): void {
    layout.showView("Code");
    editor.goTo(line, column);
    if (directive) editor.addDirective(directive);
  }

  model.resume();
  acceptKeys((event) => undoCommand(editor, event));
  if (!model.isHandout) offerTeachersView(layout.root, data);
  window.addEventListener("hashchange", () => followLink(model));
  // A page that comes back from the browser's cache has missed the storage events.
  for (const type of ["storage", "pageshow"]) window.addEventListener(type, () => model.sync());
  // The browser would otherwise leave the page to show a file that is dropped where nothing takes it.
  for (const type of ["dragover", "drop"] as const)
    window.addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  window.addEventListener("beforeunload", (event) => {
    if (model.programs.fault) event.preventDefault();
  });
  return followLink(model);
}
