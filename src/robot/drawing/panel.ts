import { printable } from "../../text/characters.js";
import { COMPASS, type Goal, type Heading, keyOf, type Point, pointOf, type RobotGoal, type World } from "../world.js";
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

/** A world, or what a goal asks of one. */
export interface DrawnWorld extends Omit<World, "robot"> {
  readonly robot: RobotGoal | undefined;
}

/** A square on the page. */
interface Box {
  readonly left: number;
  readonly top: number;
  readonly side: number;
}

export const round = (length: number): number => Math.round(length * 100) / 100;
const pair = ({ x, y }: Point): string => `${round(x)},${round(y)}`;
const through = (...points: Point[]): string => `M${points.map(pair).join("L")}`;

function stroked(parts: readonly string[], colour: string, width: number): Shape {
  return { kind: "path", path: parts.join(""), colour, width };
}

export function label(text: string, anchor: Point, size: number, style: Partial<Shape & { kind: "text" }> = {}): Shape {
  return { kind: "text", text: printable(text), anchor, size, align: "start", colour: COLOURS.ink, ...style };
}

/** One drawing of a world. It works in doubled coordinates, in which corners are odd and the border is at 0. */
export class Panel {
  private readonly cell: number;
  private readonly left: number;
  readonly bottom: number;
  /** The edges of the view. */
  private readonly frame: Readonly<Record<"west" | "east" | "south" | "north", number>>;

  constructor(
    private readonly world: DrawnWorld,
    private readonly view: View,
    { left, top, side }: Box,
  ) {
    const { avenues, streets, skipped } = view;
    this.cell = Math.min(LARGEST_CELL, side / Math.max(avenues, streets));
    this.left = left;
    this.bottom = top + this.cell * streets;
    const [west, south] = [2 * skipped.x, 2 * skipped.y];
    this.frame = { west, east: west + 2 * avenues, south, north: south + 2 * streets };
  }

  private shows({ x, y }: Point): boolean {
    const { west, east, south, north } = this.frame;
    return x >= west && x <= east && y >= south && y <= north;
  }

  private showsCorner({ x, y }: Point): boolean {
    return this.shows({ x: 2 * x - 1, y: 2 * y - 1 });
  }

  /** What lies outside the view is moved to its edge, which cuts the track off there. */
  private place(x: number, y: number): Point {
    const { west, east, south, north } = this.frame;
    const [across, up] = [Math.max(0, Math.min(x, east) - west), Math.max(0, Math.min(y, north) - south)];
    return { x: this.left + (across * this.cell) / 2, y: this.bottom - (up * this.cell) / 2 };
  }

  private corner({ x, y }: Point): Point {
    return this.place(2 * x - 1, 2 * y - 1);
  }

  private line(fromX: number, fromY: number, toX: number, toY: number): string {
    return through(this.place(fromX, fromY), this.place(toX, toY));
  }

  /** A wall lies along an edge, and the track goes across it. */
  private linesAt(keys: Iterable<number>, areWalls: boolean): string[] {
    const edges = [...keys].map(pointOf).filter((edge) => this.shows(edge));
    return edges.map(({ x, y }) =>
      (x % 2 === 0) === areWalls ? this.line(x, y - 1, x, y + 1) : this.line(x - 1, y, x + 1, y),
    );
  }

  /** Draws the avenues and streets with their numbers. A large world shows only some of them. */
  private grid(): Shape[] {
    const { avenues, streets, skipped } = this.view;
    const { west, east, south, north } = this.frame;
    const labelWidth = skipped.x > 0 ? 24 : 16;
    const every = [1, 2, 5, 10, 20, 50].find((step) => step * this.cell >= labelWidth) ?? 100;
    const numbered = (before: number, length: number): number[] =>
      Array.from({ length }, (_, index) => before + index + 1).filter(
        (n) => n % every === 0 || (n === length && n < every),
      );
    const [xs, ys] = [numbered(skipped.x, avenues), numbered(skipped.y, streets)];
    const lines = [
      ...xs.map((x) => this.line(2 * x - 1, south, 2 * x - 1, north)),
      ...ys.map((y) => this.line(west, 2 * y - 1, east, 2 * y - 1)),
    ];
    const number = (value: number, x: number, y: number, align: "middle" | "end"): Shape =>
      label(String(value), { x, y }, 9, { align, colour: COLOURS.faint });
    return [
      stroked(lines, COLOURS.grid, 0.8),
      ...xs.map((x) => number(x, this.corner({ x, y: 1 }).x, this.bottom + 14, "middle")),
      ...ys.map((y) => number(y, this.left - 7, this.corner({ x: 1, y }).y + 3, "end")),
    ];
  }

  private walls(): Shape {
    const { west, east, south, north } = this.frame;
    const { avenues, streets, walls } = this.world;
    const lines = [
      ...[west, east].filter((x) => x === 0 || x === 2 * avenues).map((x) => this.line(x, south, x, north)),
      ...[south, north].filter((y) => y === 0 || y === 2 * streets).map((y) => this.line(west, y, east, y)),
      ...this.linesAt(walls, true),
    ];
    return stroked(lines, COLOURS.wall, Math.max(0.5, Math.min(3.5, this.cell / 9)));
  }

  /** The pile under the robot moves aside, so that both can be seen. */
  private pile(key: number, count: number): Shape[] {
    const corner = pointOf(key);
    if (!this.showsCorner(corner)) return [];
    const isShared = this.world.robot?.heading !== undefined && key === keyOf(this.world.robot);
    const shift = isShared ? this.cell * 0.27 : 0;
    const { x, y } = this.corner(corner);
    const centre = { x: x + shift, y: y - shift };
    const radius = Math.max(0.8, this.cell * (isShared ? 0.21 : 0.27));
    const size = radius * Math.min(1.3, 2.7 / String(count).length);
    const anchor = { x: centre.x, y: centre.y + size * 0.36 };
    const digits = label(String(count), anchor, size, { align: "middle", bold: true });
    return [{ kind: "disc", centre, radius, colour: COLOURS.beeper }, digits];
  }

  private arrowhead(corner: Point, heading: Heading): Shape {
    const { x, y } = this.corner(corner);
    const { dx, dy } = COMPASS[heading];
    const size = Math.max(4, this.cell * 0.34);
    const point = (ahead: number, aside: number): Point => ({
      x: x + size * (dx * ahead + dy * aside),
      y: y - size * (dy * ahead - dx * aside),
    });
    const outline = through(point(1, 0), point(-0.8, 0.8), point(-0.35, 0), point(-0.8, -0.8));
    return { kind: "path", path: `${outline}Z`, colour: COLOURS.robot };
  }

  /** Draws a ring around the goal's corner and a cross on each corner to avoid. Both are larger than a pile. */
  private goalMarks({ robot, avoid = new Set() }: Goal): Shape {
    const [radius, arm] = [round(Math.max(5, this.cell * 0.42)), Math.max(0.7, this.cell * 0.35)];
    const halfRing = (across: number): string => `a${radius},${radius} 0 0 0 ${across},0`;
    const ring = ({ x, y }: Point): string =>
      through({ x: x - radius, y }) + halfRing(2 * radius) + halfRing(-2 * radius);
    const cross = ({ x, y }: Point): string =>
      [arm, -arm].map((rise) => through({ x: x - arm, y: y - rise }, { x: x + arm, y: y + rise })).join("");
    const placed = (corners: Point[]): Point[] =>
      corners.filter((corner) => this.showsCorner(corner)).map((corner) => this.corner(corner));
    const marks = [...placed(robot ? [robot] : []).map(ring), ...placed([...avoid].map(pointOf)).map(cross)];
    return stroked(marks, COLOURS.goal, Math.max(0.6, this.cell / 16));
  }

  draw(goal: Goal, track: Iterable<number> = []): Shape[] {
    const { robot, beepers } = this.world;
    return [
      ...this.grid(),
      stroked(this.linesAt(track, false), COLOURS.track, Math.max(0.7, this.cell / 8)),
      this.walls(),
      this.goalMarks(goal),
      ...(robot?.heading ? [this.arrowhead(robot, robot.heading)] : []),
      ...[...beepers].flatMap(([key, count]) => this.pile(key, count)),
    ];
  }
}
