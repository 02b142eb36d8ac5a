import { printable } from "../../text/characters.js";
import { COMPASS, type Goal, type Heading, keyOf, type Point, pointOf, type World } from "../world.js";
import type { View } from "./scene.js";

/** Lengths are in points, with y growing downward. Colours are `#rrggbb`. */
export type Shape =
  /** A path is in SVG's notation. It is stroked if it has a width, and filled if not. */
  | { readonly kind: "path"; readonly path: string; readonly colour: string; readonly width?: number }
  | { readonly kind: "disc"; readonly centre: Point; readonly radius: number; readonly colour: string }
  | {
      readonly kind: "text";
      readonly text: string;
      /** A point on the baseline. */
      readonly anchor: Point;
      readonly align: "start" | "middle" | "end";
      readonly size: number;
      readonly colour: string;
      readonly bold?: boolean;
    };

/** A page that is the same in every format. */
export interface Picture {
  readonly title: string;
  readonly width: number;
  readonly height: number;
  readonly shapes: readonly Shape[];
}

export const COLOURS = {
  ink: "#1f2933",
  faint: "#66717e",
  grid: "#dde3ea",
  wall: "#8a3b12",
  track: "#7db4ee",
  robot: "#1256a8",
  beeper: "#ffc93c",
  goal: "#8a3ab9",
  good: "#1b7a3d",
  bad: "#b3261e",
};

const LARGEST_CELL = 56;

/** One drawing of a world, or of what a goal asks of one. */
export interface Panel {
  readonly world: Omit<World, "robot"> & Pick<Goal, "robot">;
  readonly view: View;
  readonly track?: Iterable<number>;
}

/** A square on the page. */
type Box = Readonly<Record<"left" | "top" | "side", number>>;

export const round = (length: number): number => Math.round(length * 100) / 100;
const pair = ({ x, y }: Point): string => `${round(x)},${round(y)}`;
const through = (...points: Point[]): string => `M${points.map(pair).join("L")}`;

function stroked(parts: readonly string[], colour: string, width: number): Shape {
  return { kind: "path", path: parts.join(""), colour, width };
}

export function label(text: string, anchor: Point, size: number, style: Partial<Shape & { kind: "text" }> = {}): Shape {
  return { kind: "text", text: printable(text), anchor, size, align: "start", colour: COLOURS.ink, ...style };
}

function arrowhead({ x, y }: Point, heading: Heading, cell: number): Shape {
  const { dx, dy } = COMPASS[heading];
  const size = Math.max(4, cell * 0.34);
  const point = (ahead: number, aside: number): Point => ({
    x: x + size * (dx * ahead + dy * aside),
    y: y - size * (dy * ahead - dx * aside),
  });
  const outline = through(point(1, 0), point(-0.8, 0.8), point(-0.35, 0), point(-0.8, -0.8));
  return { kind: "path", path: `${outline}Z`, colour: COLOURS.robot };
}

/** The ring around the goal's corner and the cross on a corner to avoid are both larger than a pile. */
function ring({ x, y }: Point, cell: number): string {
  const radius = round(Math.max(5, cell * 0.42));
  const half = (across: number): string => `a${radius},${radius} 0 0 0 ${across},0`;
  return through({ x: x - radius, y }) + half(2 * radius) + half(-2 * radius);
}

function cross({ x, y }: Point, cell: number): string {
  const arm = Math.max(0.7, cell * 0.35);
  return [arm, -arm].map((rise) => through({ x: x - arm, y: y - rise }, { x: x + arm, y: y + rise })).join("");
}

/** Draws a world within a square, and gives where it ends. In doubled coordinates corners are odd, and the border 0. */
export function drawPanel(panel: Panel, goal: Goal, box: Box): { shapes: Shape[]; bottom: number } {
  const { world, view, track = [] } = panel;
  const { avenues, streets, skipped } = view;
  const cell = Math.min(LARGEST_CELL, box.side / Math.max(avenues, streets));
  const bottom = box.top + cell * streets;
  const [west, south] = [2 * skipped.x, 2 * skipped.y];
  const [east, north] = [west + 2 * avenues, south + 2 * streets];

  /** What lies outside the view is moved to its edge, which cuts the track off there. */
  function place(x: number, y: number): Point {
    const [right, up] = [Math.max(0, Math.min(x, east) - west), Math.max(0, Math.min(y, north) - south)];
    return { x: box.left + (right * cell) / 2, y: bottom - (up * cell) / 2 };
  }

  const shows = ({ x, y }: Point): boolean => x >= west && x <= east && y >= south && y <= north;
  const showsCorner = ({ x, y }: Point): boolean => shows({ x: 2 * x - 1, y: 2 * y - 1 });
  const centreOf = ({ x, y }: Point): Point => place(2 * x - 1, 2 * y - 1);
  const vertical = (x: number, from = south, to = north): string => through(place(x, from), place(x, to));
  const horizontal = (y: number, from = west, to = east): string => through(place(from, y), place(to, y));

  /** A wall lies along an edge, and the track goes across it. */
  const along = ({ x, y }: Point): string => (x % 2 === 0 ? vertical(x, y - 1, y + 1) : horizontal(y, x - 1, x + 1));
  const across = ({ x, y }: Point): string => (x % 2 === 0 ? horizontal(y, x - 1, x + 1) : vertical(x, y - 1, y + 1));
  const edgesAt = (keys: Iterable<number>): Point[] => Array.from(keys, pointOf).filter(shows);

  /** Draws the avenues and streets with their numbers. A large world shows only some of them. */
  function grid(): Shape[] {
    const labelWidth = skipped.x > 0 ? 24 : 16;
    const every = [1, 2, 5, 10, 20, 50].find((step) => step * cell >= labelWidth) ?? 100;
    function numbered(before: number, length: number): number[] {
      const all = Array.from({ length }, (_, index) => before + index + 1);
      return all.filter((n) => n % every === 0 || (n === length && n < every));
    }
    const [xs, ys] = [numbered(skipped.x, avenues), numbered(skipped.y, streets)];
    const number = (value: number, x: number, y: number, align: "middle" | "end"): Shape =>
      label(String(value), { x, y }, 9, { align, colour: COLOURS.faint });
    return [
      stroked([...xs.map((x) => vertical(2 * x - 1)), ...ys.map((y) => horizontal(2 * y - 1))], COLOURS.grid, 0.8),
      ...xs.map((x) => number(x, centreOf({ x, y: 1 }).x, bottom + 14, "middle")),
      ...ys.map((y) => number(y, box.left - 7, centreOf({ x: 1, y }).y + 3, "end")),
    ];
  }

  /** The pile under the robot moves aside, so that both can be seen. */
  function pile([key, count]: [number, number]): Shape[] {
    if (!showsCorner(pointOf(key))) return [];
    const isShared = world.robot?.heading !== undefined && key === keyOf(world.robot);
    const shift = isShared ? cell * 0.27 : 0;
    const { x, y } = centreOf(pointOf(key));
    const centre = { x: x + shift, y: y - shift };
    const radius = Math.max(0.8, cell * (isShared ? 0.21 : 0.27));
    const size = radius * Math.min(1.3, 2.7 / String(count).length);
    const anchor = { x: centre.x, y: centre.y + size * 0.36 };
    const digits = label(String(count), anchor, size, { align: "middle", bold: true });
    return [{ kind: "disc", centre, radius, colour: COLOURS.beeper }, digits];
  }

  const walls = [
    ...[west, east].filter((x) => x === 0 || x === 2 * world.avenues).map((x) => vertical(x)),
    ...[south, north].filter((y) => y === 0 || y === 2 * world.streets).map((y) => horizontal(y)),
    ...edgesAt(world.walls).map(along),
  ];
  const goalMarks = [
    ...(goal.robot && showsCorner(goal.robot) ? [ring(centreOf(goal.robot), cell)] : []),
    ...Array.from(goal.avoid ?? [], pointOf).flatMap((at) => (showsCorner(at) ? cross(centreOf(at), cell) : [])),
  ];
  const shapes = [
    ...grid(),
    stroked(edgesAt(track).map(across), COLOURS.track, Math.max(0.7, cell / 8)),
    stroked(walls, COLOURS.wall, Math.max(0.5, Math.min(3.5, cell / 9))),
    stroked(goalMarks, COLOURS.goal, Math.max(0.6, cell / 16)),
    ...(world.robot?.heading ? [arrowhead(centreOf(world.robot), world.robot.heading, cell)] : []),
    ...[...world.beepers].flatMap(pile),
  ];
  return { shapes, bottom };
}
