// The shell is the frame around the editor, the screen and the robot. This file lays out the page, with an element for
// each part, and page.ts fills those elements.
//
// - debugger.ts has Run, Pause, Step and Stop, and shows the variables of a paused program.
// - tools.ts has the dialect, Format, Renumber and Translate, and help.ts has Help.
// - file-menu.ts names, opens, downloads and shares programs.
// - course.ts shows the open lesson, and leads to the others. exercise.ts draws a task and its marks.
// - overlays.ts has the notices, menus, popovers and dialogs that the others use.

import { DIALECT_MENU } from "../../exports/editor.js";
import { button, captioned, div, element, icon, iconButton } from "../dom.js";
import type { CodeEditor, CodeEditorEvents } from "../editor/code-editor.js";
import { counted } from "../wording.js";
import { notices } from "./overlays.js";

/** A narrow page shows one of these views at a time. A wide one shows them side by side. */
const VIEWS = ["Task", "Code", "Robot", "Screen"] as const;
type View = (typeof VIEWS)[number];

const pane = (name: string, label: string, ...children: Node[]): HTMLElement =>
  element("section", { class: `shell-pane shell-${name} card column fill`, "aria-label": label }, ...children);

export class Layout {
  readonly fileBar: HTMLElement = div("shell-file-bar row");
  readonly controls: HTMLElement = div("shell-controls row");
  readonly menus: HTMLElement = div("shell-menus row push");
  readonly editor: HTMLElement = div("code-editor fill");
  readonly editorBar: HTMLElement = div("shell-editor-bar bar row");
  readonly screen: HTMLElement = div("column fill");
  readonly task: HTMLElement = pane("task", "Exercise");
  readonly paused: HTMLElement = pane("paused", "Paused program");
  readonly robot: HTMLElement = pane("robot", "Robot");
  readonly root: HTMLElement = div("shell column");
  /** Once the robot's panel has been shown or hidden for a program, typing no longer shows it. */
  isRobotChosen = false;
  view: View = "Code";
  private readonly tabs = new Map(VIEWS.map((view) => [view, button(view, () => this.showView(view))]));
  private readonly robotSwitch = button(captioned("robot", "Robot"), () => this.switchRobot(), {
    title: "Show or hide the robot's world",
  });

  constructor() {
    this.menus.append(this.robotSwitch);
    const title = element("h1", { class: "row" }, icon("prompt"), element("span", {}, "Tiny BASIC"));
    const toolbar = div("shell-toolbar row", this.controls, this.menus);
    const tabs = element("nav", { class: "shell-tabs row", "aria-label": "Views" }, ...this.tabs.values());
    const left = div("shell-column column fill", pane("code", "Code", this.editor, this.editorBar), this.paused);
    const right = div("shell-column column fill", this.robot, pane("screen", "Output", this.screen));
    const panes = div("shell-panes fill", this.task, left, right);
    const header = element("header", { class: "shell-top bar row" }, title, this.fileBar);
    this.root.append(header, element("main", { class: "column fill" }, toolbar, tabs, panes, notices));
    document.body.append(this.root);
    this.paused.hidden = true;
    this.offer("Task", this.task, false);
    this.resetRobot();
    this.showView("Code");
  }

  /** Hides the robot's panel, for a program that has just been opened. */
  resetRobot(): void {
    this.showRobot(false);
    this.isRobotChosen = false;
  }

  showRobot(isShown: boolean): void {
    this.isRobotChosen = true;
    this.offer("Robot", this.robot, isShown);
    this.robotSwitch.setAttribute("aria-expanded", String(isShown));
    if (!isShown && this.view === "Robot") this.showView("Code");
  }

  /** A narrow page turns to the task when one appears. */
  showTask(isShown: boolean): void {
    if (isShown === !this.task.hidden) return;
    this.offer("Task", this.task, isShown);
    this.showView(isShown ? "Task" : "Code");
  }

  /** A narrow page gives the task all its room, until something runs beneath it. */
  revealScreen(): void {
    this.root.classList.add("shell-with-screen");
  }

  /** Adds a button to the header of a wide page, and to the tabs of a narrow one. Returns both. */
  addShortcut(label: string, act: () => void): HTMLElement[] {
    const [wide, narrow] = [button(label, act, { class: "shell-wide" }), button(label, act)];
    this.fileBar.after(wide);
    this.tabs.get("Task")?.before(narrow);
    return [wide, narrow];
  }

  showView(view: View): void {
    this.root.classList.remove("shell-with-screen");
    this.root.dataset.view = this.view = view;
    for (const [each, tab] of this.tabs) tab.setAttribute("aria-current", String(each === view));
  }

  private switchRobot(): void {
    this.showRobot(Boolean(this.robot.hidden));
    if (!this.robot.hidden) this.showView("Robot");
  }

  private offer(view: View, content: HTMLElement, isOffered: boolean): void {
    content.hidden = !isOffered;
    this.tabs.get(view)?.toggleAttribute("hidden", !isOffered);
  }
}

const countOf = (count: number, noun: string): string[] => (count ? [counted(count, noun)] : []);

/** Adds the count of errors, the dialect, and buttons for what a touch screen has no keys for. Returns what updates it. */
export function createEditorBar(parent: HTMLElement, perform: CodeEditor["perform"]): CodeEditorEvents["checked"] {
  const count = div("shell-count fill");
  const link = button([], () => perform("first-problem"), { class: "shell-link", title: "Go to the first" });
  const dialect = element("button", { class: "shell-link", popovertarget: "shell-tools" });
  dialect.title = "The dialect in force";
  parent.append(
    count,
    dialect,
    iconButton("undo", "Undo", () => perform("undo")),
    iconButton("redo", "Redo", () => perform("redo")),
    iconButton("find", "Find", () => perform("search")),
    iconButton("breakpoint", "Set or clear a breakpoint", () => perform("toggle-breakpoint")),
  );
  return (counts, inForce) => {
    dialect.textContent = DIALECT_MENU.find(({ name }) => name === inForce)?.title ?? inForce;
    if (!counts) return count.replaceChildren();
    const { errors, warnings } = counts;
    link.textContent = [...countOf(errors, "error"), ...countOf(warnings, "warning")].join(", ");
    count.className = `shell-count row fill ${errors ? "error" : warnings ? "warning" : "note"}`;
    count.replaceChildren(...(errors + warnings ? [link] : [icon("tick"), "No errors"]));
  };
}
