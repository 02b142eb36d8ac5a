import { keyOf, type Point, type Task, WORLD_LIMITS } from "../../exports/robot.js";
import { button, element, row, undoActionOf } from "../dom.js";
import type { Notify } from "../types.js";
import { withCommas } from "../wording.js";
import type { BoardEditor } from "./board.js";
import {
  GOAL_TOOLS,
  lossesBetween,
  resize,
  type Tool,
  toggleWall,
  WALL_TOOL,
  WORLD_TOOLS,
  withGoal,
  withRobot,
} from "./edits.js";
import { type BoardPosition, DIRECTIONS, sideKey } from "./geometry.js";

interface EditableTask {
  readonly task: Task;
  /** Returns false if the task is the same as before. */
  change(task: Task): boolean;
}

/** A property is one value of a task, which a field of the builder shows and changes. */
interface Property<Value> {
  read(task: Task): Value;
  write(task: Task, value: Value): Task;
}

const BAG: Property<number> = { read: ({ world }) => world.robot.bag, write: (task, bag) => withRobot(task, { bag }) };

const JUDGES_BEEPERS: Property<boolean> = {
  read: ({ goal }) => goal.beepers !== undefined,
  write: (task, isOn) => withGoal(task, { beepers: isOn ? new Map() : undefined }),
};

const HAS_ENDLESS_BAG: Property<boolean> = {
  read: ({ world }) => world.robot.bag === Infinity,
  write: (task, isOn) => withRobot(task, { bag: isOn ? Infinity : 0 }),
};

type Action = "undo" | "redo";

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

/** The builder has the tools and fields that change a world, and the undo history of those changes. */
export class Builder implements BoardEditor {
  readonly element: HTMLElement;
  private tool = WALL_TOOL;
  /** Each stack holds the tasks that its action goes to, with the next one last. */
  private history: Record<Action, Task[]> = { undo: [], redo: [] };
  /** Each function brings one control up to date. */
  private readonly updates: ((task: Task) => void)[] = [];
  private readonly spoken = element("p", { class: "robot-spoken", "aria-live": "polite" });

  constructor(
    private readonly editable: EditableTask,
    private readonly notify: Notify,
  ) {
    const { side, beepers } = WORLD_LIMITS;
    const hint = element("p", { id: "robot-hint", class: "note small" });
    this.updates.push(() => hint.replaceChildren(this.tool.hint));
    const sizeField = (name: string, key: "avenues" | "streets"): HTMLElement =>
      this.field(name, 1, side, {
        read: ({ world }) => world[key],
        write: (task, value) => this.warnOfLosses(task, resize(task, { [key]: value })),
      });
    this.element = element(
      "div",
      { class: "robot-builder", role: "group", "aria-label": "Builder" },
      row(...WORLD_TOOLS.map((tool) => this.toolButton(tool))),
      row(element("b", {}, "Goal"), ...GOAL_TOOLS.map((tool) => this.toolButton(tool))),
      hint,
      row(sizeField("Avenues", "avenues"), sizeField("Streets", "streets"), this.field("Bag", 0, beepers, BAG)),
      row(this.tick("Judge beepers", JUDGES_BEEPERS), this.tick("Endless bag", HAS_ENDLESS_BAG)),
      row(this.historyButton("Undo", "undo"), this.historyButton("Redo", "redo")),
      this.spoken,
    );
  }

  use(position: BoardPosition, isTakingAway: boolean): void {
    this.apply(this.tool.use(this.editable.task, position, isTakingAway));
    this.announce(position.corner);
  }

  toggleWall(position: BoardPosition): void {
    this.apply(toggleWall(this.editable.task, position));
    this.announce(position.corner);
  }

  announce(corner: Point): void {
    this.spoken.textContent = describeCorner(this.editable.task, corner);
  }

  /** Undoes and redoes by the usual keys, but leaves them to a field that is being typed in. */
  press(event: KeyboardEvent): void {
    const action = undoActionOf(event);
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "number";
    if (isTyping || !action) return;
    event.preventDefault();
    this.moveInHistory(action);
  }

  /** Clears the undo history, because another world has been opened. */
  restart(): void {
    this.history = { undo: [], redo: [] };
    this.update();
  }

  /** Tells the user what a smaller size removes, and returns the resized task. */
  private warnOfLosses(task: Task, resized: Task): Task {
    const losses = new Intl.ListFormat("en-GB").format(lossesBetween(task, resized));
    if (losses) this.notify(`The smaller world has no room for ${losses}. The builder's Undo takes that back.`);
    return resized;
  }

  private update(): void {
    for (const update of this.updates) update(this.editable.task);
  }

  private apply(task: Task): void {
    const before = this.editable.task;
    if (this.editable.change(task)) {
      this.history = { undo: [...this.history.undo, before].slice(-MOST_UNDONE), redo: [] };
    }
    this.update();
  }

  private moveInHistory(action: Action): void {
    const task = this.history[action].pop();
    if (!task) return;
    this.history[action === "undo" ? "redo" : "undo"].push(this.editable.task);
    this.editable.change(task);
    this.update();
  }

  /** The button is never truly disabled, because that would drop the focus. */
  private historyButton(name: string, action: Action): HTMLElement {
    const made = button(name, () => this.moveInHistory(action));
    this.updates.push(() => made.setAttribute("aria-disabled", String(this.history[action].length === 0)));
    return made;
  }

  private toolButton(tool: Tool): HTMLElement {
    const made = button(tool.name, () => {
      this.tool = tool;
      this.update();
    });
    this.updates.push(() => made.setAttribute("aria-pressed", String(this.tool === tool)));
    return made;
  }

  private field(name: string, min: number, max: number, { read, write }: Property<number>): HTMLElement {
    const input = element("input", { type: "number", min, max, required: true });
    input.addEventListener("change", () => {
      if (input.validity.valid) return this.apply(write(this.editable.task, input.valueAsNumber));
      this.notify(`${name} must be a whole number from ${min} to ${withCommas(max)}.`, "error");
      this.update();
    });
    this.updates.push((task) => {
      input.disabled = read(task) === Infinity;
      input.value = input.disabled ? "" : String(read(task));
    });
    return element("label", { class: "fill note small" }, name, input);
  }

  private tick(name: string, { read, write }: Property<boolean>): HTMLElement {
    const input = element("input", { type: "checkbox" });
    input.addEventListener("change", () => this.apply(write(this.editable.task, input.checked)));
    this.updates.push((task) => {
      input.checked = read(task);
    });
    return element("label", { class: "row small" }, input, name);
  }
}
