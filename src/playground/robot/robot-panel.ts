// The robot's panel shows the model's world and what the run has done in it. It sends the user's choice of world, and
// any change to it, back to the model. This file has the bar of controls and the text beside the drawing.
//
// - board.ts is the live drawing, which takes clicks and keys. drawing.ts makes its SVG.
// - geometry.ts has the directions, and the camera that maps corners to pixels.
// - builder.ts has the controls for building a world. edits.ts has the changes that they make.

import { describeGoal, drawPicture, WORLD_EXTENSIONS } from "../../exports/robot.js";
import { button, div, download, element, filePicker, optionGroups, paragraph, scrollingGroup } from "../dom.js";
import type { Model } from "../model.js";
import { downloadFile, readFiles } from "../shell/file-menu.js";
import { askForName, confirmDeletion, createMenu, notify } from "../shell/overlays.js";
import { isWorldOrGoal, stemOf, worldFile } from "../storage/files.js";
import { GROUPS, isOwn } from "../storage/world-store.js";
import { missingWorldMessage } from "../wording.js";
import { Board } from "./board.js";
import { Builder } from "./builder.js";

/** Each position of the slider gives an action this many milliseconds. */
const PACES = [1000, 500, 250, 120, 50, 16, 0];
const USUAL_POSITION = 3;

/** The robot spends this fraction of an action's time moving. */
const GLIDE = 0.85;

export class RobotPanel {
  private readonly slider = element("input", { type: "range", max: PACES.length - 1, value: USUAL_POSITION });
  private readonly builder: Builder;
  private readonly board = new Board();
  private readonly menu = element("select", { "aria-label": "World" });
  private readonly buildButton = button("Build", () => this.toggleBuilding());
  private readonly verdictLine = element("p", { class: "robot-verdict", role: "status" });
  private readonly goalLine = paragraph();
  private readonly directiveLine = element("p", { class: "warning" });
  /** Remembers what was last drawn, so that only what has changed is drawn again. */
  private drawn: Partial<Record<"world" | "entries" | "scene" | "named" | "lacksWorld", unknown>> = {};

  constructor(
    parent: HTMLElement,
    private readonly model: Model,
    private readonly paceChanged: (milliseconds: number) => void,
  ) {
    this.builder = new Builder(model);
    const opener = filePicker((files) => this.openWorlds(files), { accept: WORLD_EXTENSIONS.join(",") });
    const isEnabled = (): boolean => isOwn(model.world);
    const rename = (): void => askForName("Rename this world", this.name, (name) => model.renameWorld(name));
    const files = createMenu("Files", [
      { label: "Open a world…", act: () => opener.click() },
      { label: "Download the world", act: () => downloadFile(worldFile(model.world.task)) },
      { label: "Download a picture", act: () => this.downloadPicture() },
      { label: "Rename this world…", act: rename, isEnabled },
      { label: "Delete this world…", act: () => this.remove(), isEnabled, isDangerous: true },
    ]);
    const { board, builder } = this;
    const words = element("div", { id: "robot-words" }, this.directiveLine, board.state, this.goalLine, board.note);
    const side = scrollingGroup("About the world", "robot-side column", builder.element, this.verdictLine, words);
    const speed = element("label", { class: "row push note" }, "Speed", this.slider);
    const bar = div("robot-bar bar row", this.menu, this.buildButton, files, opener, speed);
    const panel = parent.appendChild(div("robot-panel column fill", bar, div("robot-main fill", board.element, side)));
    panel.addEventListener("keydown", (event) => board.builder && builder.press(event));
    this.slider.addEventListener("input", () => this.setPace());
    this.setPace();
    this.setBuilding(false);
  }

  private get name(): string {
    return stemOf(this.model.world.task.name);
  }

  private get pace(): number {
    return PACES[this.slider.valueAsNumber] ?? 0;
  }

  setBuilding(isBuilding: boolean): void {
    this.buildButton.ariaPressed = String(isBuilding);
    this.builder.element.hidden = !isBuilding;
    this.board.build(isBuilding ? this.builder : undefined);
  }

  show(): void {
    const { world, worlds, run, namedWorld: named, lacksWorld } = this.model;
    const { entries } = worlds;
    const { scene, verdict } = run;
    const old = this.drawn;
    this.drawn = { world, entries, scene, named, lacksWorld };
    if (scene && this.board.builder) this.setBuilding(false);
    if (world !== old.world) this.builder.show();
    if (world !== old.world || scene !== old.scene) {
      this.board.show(scene ?? { start: world.task.world, goal: world.task.goal }, scene ? GLIDE * this.pace : 0);
      this.goalLine.replaceChildren(element("b", {}, "Goal: "), describeGoal(this.board.scene.goal) || "none is set.");
    }
    if (world !== old.world || entries !== old.entries || named !== old.named || lacksWorld !== old.lacksWorld)
      this.showChoice();
    // A screen reader would say the same verdict again if it were written again.
    if (this.verdictLine.textContent !== (verdict?.text ?? "")) this.verdictLine.textContent = verdict?.text ?? "";
    this.verdictLine.className = `robot-verdict ${verdict?.isGood ? "good" : "error"}`;
  }

  private setPace(): void {
    const { slider, pace } = this;
    slider.title = slider.ariaValueText = pace === 0 ? "At once" : `Actions in a second: ${Math.round(1000 / pace)}`;
    this.paceChanged(pace);
  }

  /** Lists the worlds, and says so if the program's `REM @world` names another than the one that is chosen. */
  private showChoice(): void {
    const { model, menu, directiveLine, name } = this;
    const offered = [...new Set([...model.worlds.entries, model.world])];
    const optionsIn = (label: string): HTMLOptionElement[] =>
      offered.flatMap(({ group, task }, at) => (group === label ? new Option(stemOf(task.name), `${at}`) : []));
    menu.replaceChildren(...optionGroups(Object.fromEntries(GROUPS.map((label) => [label, optionsIn(label)]))));
    menu.value = model.lacksWorld ? "" : String(offered.indexOf(model.world));
    menu.onchange = () => model.chooseWorld(offered[Number(menu.value)]);

    const named = stemOf(model.namedWorld);
    directiveLine.textContent = model.lacksWorld ? missingWorldMessage(model.namedWorld) : "";
    if (model.lacksWorld || named === "" || named === name) return;
    directiveLine.append(`The program names ${named}, but runs here in ${name}. `);
    if (model.worlds.named(model.namedWorld))
      directiveLine.append(button(`Use ${named}`, () => model.chooseWorld(undefined)));
  }

  private toggleBuilding(): void {
    if (!this.board.builder) this.model.run.abandon("The run has ended, so that the world can be built.");
    this.setBuilding(!this.board.builder);
  }

  private async openWorlds(files: readonly File[]): Promise<void> {
    const texts = await readFiles(files);
    for (const file of texts)
      if (!isWorldOrGoal(file)) notify(`${file.name} is not a .wld, .w or .json world.`, "error");
    this.model.openFiles(texts.filter(isWorldOrGoal));
  }

  private remove(): void {
    const consequence = `${this.name} will be removed from this browser, and from every program that uses it.`;
    confirmDeletion("world", consequence, () => this.model.removeWorld());
  }

  private downloadPicture(): void {
    const { verdict } = this.model.run;
    const caption = { title: this.name, ending: verdict?.text, wentWell: verdict?.isGood };
    download(`${this.name}.svg`, drawPicture(this.board.scene, caption), "image/svg+xml");
  }
}
