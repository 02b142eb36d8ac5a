import { keyOf, type Point, type Task, WORLD_LIMITS, type World } from "../../exports/robot.js";
import { button, element, group, row, undoActionOf } from "../dom.js";
import type { Model } from "../model.js";
import { notify } from "../shell/overlays.js";
import { withCommas } from "../wording.js";
import { GOAL_TOOLS, lossesBetween, resize, type Tool, WALL_TOOL, WORLD_TOOLS, withGoal, withRobot } from "./edits.js";
import { type BoardPosition, DIRECTIONS, sideKey } from "./geometry.js";

type Action = "undo" | "redo";
/** Each stack holds the tasks that its action goes to, with the next one last. */
type History = Record<Action, Task[]>;

const MOST_UNDONE = 200;

function describeCorner({ world, goal }: Task, corner: Point): string {
  const key = keyOf(corner);
  const contents = [
    key === keyOf(world.robot) &&
      `Reeborg, facing ${DIRECTIONS.find((direction) => direction.heading === world.robot.heading)?.name}`,
    world.beepers.has(key) && `beepers: ${world.beepers.get(key)}`,
    ...DIRECTIONS.map((direction) => world.walls.has(sideKey(corner, direction)) && `${direction.name} wall`),
    goal.robot && key === keyOf(goal.robot) && "the goal's corner",
    goal.beepers?.has(key) && `beepers to leave: ${goal.beepers.get(key)}`,
    goal.avoid?.has(key) && "to avoid",
  ];
  return `(${corner.x}, ${corner.y}): ${contents.filter(Boolean).join("; ") || "empty"}`;
}

const numberField = (name: string, min: number, max: number): HTMLInputElement =>
  element("input", { type: "number", name, min, max, required: true });

/** The builder has the tools and fields that change the model's world, and the undo history of those changes. */
export class Builder {
  readonly element: HTMLElement;
  private tool = WALL_TOOL;
  private history: History = { undo: [], redo: [] };
  private readonly toolButtons = new Map<Tool, HTMLElement>();
  private readonly avenues = numberField("Avenues", 1, WORLD_LIMITS.side);
  private readonly streets = numberField("Streets", 1, WORLD_LIMITS.side);
  private readonly bag = numberField("Bag", 0, WORLD_LIMITS.beepers);
  private readonly judgesBeepers = element("input", { type: "checkbox", name: "Judge beepers" });
  private readonly isEndless = element("input", { type: "checkbox", name: "Endless bag" });
  private readonly undo = button("Undo", () => this.moveInHistory("undo"));
  private readonly redo = button("Redo", () => this.moveInHistory("redo"));
  private readonly hint = element("p", { id: "robot-hint", class: "note small" });
  private readonly spoken = element("p", { class: "robot-spoken", "aria-live": "polite" });

  constructor(private readonly model: Model) {
    const fields = row(
      this.labelled(this.avenues, ({ valueAsNumber }) => this.resized({ avenues: valueAsNumber })),
      this.labelled(this.streets, ({ valueAsNumber }) => this.resized({ streets: valueAsNumber })),
      this.labelled(this.bag, ({ valueAsNumber }) => withRobot(this.task, { bag: valueAsNumber })),
    );
    const ticks = row(
      this.labelled(this.judgesBeepers, ({ checked }) =>
        withGoal(this.task, { beepers: checked ? new Map() : undefined }),
      ),
      this.labelled(this.isEndless, ({ checked }) => withRobot(this.task, { bag: checked ? Infinity : 0 })),
    );
    const forWorld = row(...WORLD_TOOLS.map((tool) => this.toolButton(tool)));
    const forGoal = row(element("b", {}, "Goal"), ...GOAL_TOOLS.map((tool) => this.toolButton(tool)));
    const rows = [forWorld, forGoal, this.hint, fields, ticks, row(this.undo, this.redo)];
    this.element = group("Builder", "robot-builder", ...rows, this.spoken);
  }

  private get task(): Task {
    return this.model.world.task;
  }

  use(position: BoardPosition, isTakingAway: boolean, tool = this.tool): void {
    this.apply(tool.use(this.task, position, isTakingAway));
    this.announce(position.corner);
  }

  announce(corner: Point): void {
    this.spoken.textContent = describeCorner(this.task, corner);
  }

  /** Undoes and redoes by the usual keys, but leaves them to a field that is being typed in. */
  press(event: KeyboardEvent): void {
    const action = undoActionOf(event);
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "number";
    if (isTyping || !action) return;
    event.preventDefault();
    this.moveInHistory(action);
  }

  /** Shows the model's world. Any but the builder's own change to that starts a new history. */
  show(history: History = { undo: [], redo: [] }): void {
    const { world, goal } = this.task;
    this.history = history;
    this.avenues.valueAsNumber = world.avenues;
    this.streets.valueAsNumber = world.streets;
    this.isEndless.checked = this.bag.disabled = world.robot.bag === Infinity;
    this.bag.value = this.bag.disabled ? "" : String(world.robot.bag);
    this.judgesBeepers.checked = goal.beepers !== undefined;
    this.hint.textContent = this.tool.hint;
    for (const [tool, made] of this.toolButtons) made.ariaPressed = String(tool === this.tool);
    // A button that is truly disabled would drop the focus.
    for (const action of ["undo", "redo"] as const) this[action].ariaDisabled = String(history[action].length === 0);
  }

  /** Tells the user what a smaller size removes, and returns the resized task. */
  private resized(size: Partial<World>): Task {
    const resized = resize(this.task, size);
    const losses = new Intl.ListFormat("en-GB").format(lossesBetween(this.task, resized));
    if (losses) notify(`The smaller world has no room for ${losses}. The builder's Undo takes that back.`);
    return resized;
  }

  private apply(task: Task): void {
    const undo = [...this.history.undo, this.task].slice(-MOST_UNDONE);
    this.show(this.model.editWorld(task) ? { undo, redo: [] } : this.history);
  }

  private moveInHistory(action: Action): void {
    const { history } = this;
    const task = history[action].pop();
    if (!task) return;
    history[action === "undo" ? "redo" : "undo"].push(this.task);
    this.model.editWorld(task);
    this.show(history);
  }

  private toolButton(tool: Tool): HTMLElement {
    const made = button(tool.name, () => {
      this.tool = tool;
      this.show(this.history);
    });
    this.toolButtons.set(tool, made);
    return made;
  }

  /** Labels a field, and applies the task that `changed` makes of each valid value. */
  private labelled(input: HTMLInputElement, changed: (input: HTMLInputElement) => Task): HTMLElement {
    const { name, min, max } = input;
    input.addEventListener("change", () => {
      if (input.validity.valid) return this.apply(changed(input));
      notify(`${name} must be a whole number from ${min} to ${withCommas(Number(max))}.`, "error");
      this.show(this.history);
    });
    if (input.type === "checkbox") return element("label", { class: "row small" }, input, name);
    return element("label", { class: "fill note small" }, name, input);
  }
}
