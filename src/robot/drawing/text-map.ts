import type { Goal, Heading, Point } from "../world.js";
import { asksAnything, describeRobot, edgeKey, HEADINGS, isClear, keyOf } from "../world.js";
import { describeGoal, type Scene, wrapNote } from "./scene.js";

export interface ScreenSize {
  readonly columns: number;
  readonly rows: number;
}

const ARROWS: Readonly<Record<Heading, string>> = { E: ">", N: "^", W: "<", S: "v" };
const GOAL_MARK = "G";
const AVOID_MARK = "x";
const CELL_WIDTH = 4;
/** The top border, the avenues' numbers, two captions and the cursor each take a row of the screen. */
const OTHER_ROWS = 5;

/** Gives as many of the numbers from 1 to `total` as fit, around `centre`. */
function window(total: number, fit: number, centre: number): number[] {
  const length = Math.max(1, Math.min(total, Math.floor(fit)));
  const first = Math.max(1, Math.min(centre - Math.floor(length / 2), total - length + 1));
  return Array.from({ length }, (_, index) => first + index);
}

function cell({ start, goal, outcome }: Scene, corner: Point): string {
  const { robot, beepers } = outcome?.world ?? start;
  const key = keyOf(corner);
  const count = beepers.get(key) ?? 0;
  const goalMark = goal.avoid?.has(key) ? AVOID_MARK : goal.robot && keyOf(goal.robot) === key ? GOAL_MARK : "";
  const sign = key === keyOf(robot) ? ARROWS[robot.heading] : goalMark;
  const pile = count === 0 ? "" : count > 99 ? "++" : String(count);
  const wasVisited = HEADINGS.some((way) => outcome?.track.has(edgeKey(corner, way)));
  return (sign + pile || (wasVisited ? "*" : ".")).padStart(2).padEnd(CELL_WIDTH - 1);
}

function goalCaption(goal: Goal, columns: number): string[] {
  if (!asksAnything(goal)) return [];
  const marks = [goal.robot && GOAL_MARK, goal.avoid?.size && AVOID_MARK].filter(Boolean).join(", ");
  return wrapNote(`Goal${marks && ` (${marks})`}: ${describeGoal(goal)}`, Math.max(CELL_WIDTH, columns - 1));
}

/** Draws the robot as an arrow, beepers as digits and visited corners as `*`, and marks the goal. */
export function drawMap(scene: Scene, screen: ScreenSize, highlight: (text: string) => string = String): string {
  const world = scene.outcome?.world ?? scene.start;
  const caption = goalCaption(scene.goal, screen.columns);
  const gutter = String(world.streets).length + 1;
  const avenues = window(world.avenues, (screen.columns - gutter - 2) / CELL_WIDTH, world.robot.x);
  const streets = window(world.streets, (screen.rows - OTHER_ROWS - caption.length) / 2, world.robot.y).reverse();
  const wall = (x: number, y: number, side: Heading, shape: string): string =>
    isClear(world, { x, y }, side) ? " ".repeat(shape.length) : shape;
  const between = (y: number, side: Heading): string =>
    `${" ".repeat(gutter)}+${avenues.map((x) => `${wall(x, y, side, "---")}+`).join("")}`;
  const street = (y: number): string => {
    const cells = avenues.map((x) => {
      const text = cell(scene, { x, y });
      return (keyOf({ x, y }) === keyOf(world.robot) ? highlight(text) : text) + wall(x, y, "E", "|");
    });
    return `${String(y).padStart(gutter - 1)} ${wall(avenues[0] ?? 1, y, "W", "|")}${cells.join("")}`;
  };
  const numbered = (x: number): string => `${x}`.padStart(CELL_WIDTH - 1).padEnd(CELL_WIDTH);
  const lines = [
    between(streets[0] ?? 1, "N"),
    ...streets.flatMap((y) => [street(y), between(y, "S")]),
    " ".repeat(gutter) + avenues.map(numbered).join(""),
    describeRobot(world.robot),
  ];
  if (avenues.length < world.avenues || streets.length < world.streets) {
    lines.push(`This is the part around it of a world of ${world.avenues} by ${world.streets}.`);
  }
  return [...lines, ...caption].map((line) => `${line.trimEnd()}\n`).join("");
}
