// The robot's panel shows the model's world and what the run has done in it. It sends the user's choice of world, and
// any change to it, back to the model. This file has the bar of controls and the text beside the drawing.
//
// - board.ts is the live drawing, which takes clicks and keys. drawing.ts makes its SVG.
// - geometry.ts has the directions, and the camera that maps corners to pixels.
// - builder.ts has the controls for building a world. edits.ts has the changes that they make.

import { describeGoal, describeRobot, drawPicture, type Scene, type Task } from "../../exports/robot.js";
import { button, div, download, element, filePicker, optionGroups } from "../dom.js";
import type { Model } from "../model.js";
import { downloadFile, readFiles } from "../shell/file-menu.js";
import { askForName, confirmDeletion, createMenu } from "../shell/overlays.js";
import { isWorldOrGoal, stemOf, WORLD_EXTENSIONS, worldFile } from "../storage/files.js";
import { GROUPS, isOwn, type WorldEntry } from "../storage/world-store.js";
import type { Notify } from "../types.js";
import { Board } from "./board.js";
import { Builder } from "./builder.js";

/** Each position of the slider gives an action this many milliseconds. */
const PACES = [1000, 500, 250, 120, 50, 16, 0];
const USUAL_POSITION = 3;

/** The robot spends this fraction of an action's time moving. */
const GLIDE = 0.85;

/** Shows the model's world and run, with the means to choose, build and download a world, and to set the pace. */
export class RobotPanel {
  private readonly slider = element("input", { type: "range", max: PACES.length - 1, value: USUAL_POSITION });
  private readonly builder: Builder;
  private readonly board = new Board();
  private readonly menu = element("select", { "aria-label": "World" });
  private offered: readonly WorldEntry[] = [];
  private readonly buildButton = button("Build", () => this.toggleBuilding(), { "aria-pressed": "false" });
  private readonly verdictLine = element("p", { class: "robot-verdict", role: "status" });
  private readonly robotLine = element("p", { class: "robot-state" });
  private readonly goalLine = element("p");
  private readonly directiveLine = element("p", { class: "warning" });
  /** Remembers what was last drawn, so that only what has changed is drawn again. */
  private drawn: { world?: WorldEntry; entries?: readonly WorldEntry[]; scene?: Scene | undefined; named?: string } =
    {};
  private isBuilding = false;
  /** A change of world that the builder itself makes must not clear its undo history. */
  private isBuilderActing = false;

  constructor(
    parent: HTMLElement,
    private readonly model: Model,
    private readonly paceChanged: (milliseconds: number) => void,
    private readonly notify: Notify,
  ) {
    this.builder = new Builder(this, notify);
    const opener = filePicker((files) => this.openWorlds(files), WORLD_EXTENSIONS.join(","));
    const isEnabled = (): boolean => isOwn(model.world);
    const rename = (): void => askForName("Rename this world", this.name, (name) => model.renameWorld(name));
    const files = createMenu("Files", [
      { label: "Open a world…", act: () => opener.click() },
      { label: "Download the world", act: () => downloadFile(worldFile(this.task)) },
      { label: "Download a picture", act: () => this.downloadPicture() },
      { label: "Rename this world…", act: rename, isEnabled },
      { label: "Delete this world…", act: () => this.remove(), isEnabled, isDangerous: true },
    ]);
    const words = element(
      "div",
      { id: "robot-words" },
      this.directiveLine,
      this.robotLine,
      this.goalLine,
      this.board.note,
    );
    const side = element(
      "div",
      { class: "robot-side column", tabindex: 0, role: "group", "aria-label": "About the world" },
      this.builder.element,
      this.verdictLine,
      words,
    );
    const speed = element("label", { class: "robot-speed row note" }, "Speed", this.slider);
    const bar = div("robot-bar bar row", this.menu, this.buildButton, files, opener, speed);
    const panel = div("robot-panel column fill", bar, div("robot-main fill", this.board.element, side));
    this.menu.addEventListener("change", () => model.chooseWorld(this.offered[Number(this.menu.value)]));
    this.slider.addEventListener("input", () => this.setPace());
    this.setPace();
    panel.addEventListener("keydown", (event) => this.isBuilding && this.builder.press(event));
    this.setBuilding(false);
    parent.append(panel);
  }

  get task(): Task {
    return this.model.world.task;
  }

  private get name(): string {
    return stemOf(this.task.name);
  }

  private get pace(): number {
    return PACES[this.slider.valueAsNumber] ?? 0;
  }

  private get scene(): Scene {
    return this.model.run.scene ?? { start: this.task.world, goal: this.task.goal };
  }

  /** Applies a change from the builder. */
  change(task: Task): boolean {
    this.isBuilderActing = true;
    const isChanged = this.model.editWorld(task);
    this.isBuilderActing = false;
    return isChanged;
  }

  setBuilding(isBuilding: boolean): void {
    this.isBuilding = isBuilding;
    this.buildButton.setAttribute("aria-pressed", String(isBuilding));
    this.builder.element.hidden = !isBuilding;
    this.board.build(isBuilding ? this.builder : undefined);
  }

  show(): void {
    const { world, worlds, run, namedWorld: named } = this.model;
    const { entries } = worlds;
    const { scene, verdict } = run;
    const old = this.drawn;
    this.drawn = { world, entries, scene, named };
    const isOtherWorld = world !== old.world;
    if (scene && this.isBuilding) this.setBuilding(false);
    if (isOtherWorld || scene !== old.scene) this.showScene(scene ? GLIDE * this.pace : 0);
    if (isOtherWorld && !this.isBuilderActing) this.builder.restart();
    if (isOtherWorld || entries !== old.entries) this.showMenu(entries, world);
    if (isOtherWorld || entries !== old.entries || named !== old.named) this.showDirective(named);
    // A screen reader would say the same verdict again if it were written again.
    if (this.verdictLine.textContent !== (verdict?.text ?? "")) this.verdictLine.textContent = verdict?.text ?? "";
    this.verdictLine.className = `robot-verdict ${verdict?.isGood ? "good" : "error"}`;
  }

  private setPace(): void {
    const { slider, pace } = this;
    slider.title = pace === 0 ? "At once" : `Actions in a second: ${Math.round(1000 / pace)}`;
    slider.ariaValueText = slider.title;
    this.paceChanged(pace);
  }

  private showMenu(entries: readonly WorldEntry[], chosen: WorldEntry): void {
    this.offered = [...new Set([...entries, chosen])];
    const optionsIn = (label: string): HTMLOptionElement[] =>
      this.offered.flatMap(({ group, task }, at) => (group === label ? new Option(stemOf(task.name), `${at}`) : []));
    this.menu.replaceChildren(...optionGroups(GROUPS.map((label) => [label, optionsIn(label)])));
    this.menu.value = String(this.offered.indexOf(chosen));
  }

  private showScene(glide: number): void {
    const { scene } = this;
    this.board.show(scene, glide);
    this.robotLine.textContent = describeRobot((scene.outcome?.world ?? scene.start).robot);
    this.goalLine.replaceChildren(element("b", {}, "Goal: "), describeGoal(scene.goal) || "none is set.");
  }

  /** Says so if the program's `REM @world` names another world than the one that it runs in. */
  private showDirective(named: string): void {
    const { model, directiveLine, name } = this;
    if (named === "" || named === name) directiveLine.replaceChildren();
    else if (model.worlds.named(named)) {
      const follow = button(`Use ${named}`, () => model.chooseWorld(undefined));
      directiveLine.replaceChildren(`The program names ${named}, but runs here in ${name}. `, follow);
    } else directiveLine.replaceChildren(`The program names ${named}, which is not here. Open it under Files.`);
  }

  private toggleBuilding(): void {
    if (!this.isBuilding) this.model.run.abandon("The run has ended, so that the world can be built.");
    this.setBuilding(!this.isBuilding);
  }

  private async openWorlds(files: readonly File[]): Promise<void> {
    const texts = await readFiles(files, this.notify);
    for (const file of texts) {
      if (!isWorldOrGoal(file)) this.notify(`${file.name} is not a .wld, .w or .json world.`, "error");
    }
    this.model.openFiles(texts.filter(isWorldOrGoal));
  }

  private remove(): void {
    const consequence = `${this.name} will be removed from this browser, and from every program that uses it.`;
    confirmDeletion("world", consequence, () => this.model.removeWorld());
  }

  private downloadPicture(): void {
    const { verdict } = this.model.run;
    const caption = { title: this.name, ending: verdict?.text, wentWell: verdict?.isGood };
    download(`${this.name}.svg`, drawPicture(this.scene, caption), "image/svg+xml");
  }
}
