import { keyOf, type Point, type Scene } from "../../exports/robot.js";
import { svgElement } from "../dom.js";
import { type Camera, DIRECTIONS, leftTurnsTo, offsetBy, sideKey } from "./geometry.js";

/** With fewer pixels than this between corners, a pile has no room for its count. */
const LEAST_FOR_COUNTS = 14;
const PIXELS_FOR_A_NUMBER = 22;

const BEEPER = "fill: #f2b632; stroke: #a87405";

/** Each part of the drawing has one style. */
const STYLES = {
  ground: "fill: var(--raised)",
  avenue: "fill: var(--faint)",
  street: "fill: var(--faint); text-anchor: end",
  grid: "stroke: var(--faint); opacity: 0.45",
  walls: "stroke: var(--ink)",
  track: "stroke: var(--accent); opacity: 0.45",
  avoid: "stroke: var(--bad)",
  beepers: BEEPER,
  carried: BEEPER,
  count: "fill: #1c2530; font-weight: 700",
  due: "fill: var(--good)",
  "due-count": "fill: var(--panel); font-weight: 700",
  home: "fill: var(--good); fill-opacity: 0.16; stroke: var(--good); stroke-width: 0.05",
  heading: "fill: var(--good)",
  wheels: "stroke: var(--ink); stroke-width: 0.14",
  body: "fill: var(--accent); stroke: var(--accent); stroke-width: 0.08",
  eyes: "stroke: var(--on-accent); stroke-width: 0.11",
};
type Part = keyof typeof STYLES;

const styled = (part: Part): Record<string, string> => ({ class: `robot-${part}`, style: STYLES[part] });

const line = (from: Point, to: Point): string => `M${from.x} ${from.y}L${to.x} ${to.y}`;
const disc = ({ x, y }: Point, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const scaled = ({ x, y }: Point, by: number): Point => ({ x: x * by, y: y * by });

const label = (kind: Part, { x, y }: Point, size: number, text: number): SVGElement =>
  svgElement("text", { ...styled(kind), x, y, dy: "0.35em", "font-size": size }, String(text));

/** Draws Reeborg from above, facing east, in a square of side 1 about the origin. */
export const drawRobot = (): SVGElement[] => [
  svgElement("path", { ...styled("wheels"), d: "M-.22-.3h.3M-.22.3h.3" }),
  svgElement("path", { ...styled("body"), d: "M-.28-.23H.1L.38 0 .1.23H-.28Z" }),
  svgElement("path", { ...styled("eyes"), d: "M.09-.09h0M.09.09h0" }),
];

function drawNumbers(camera: Camera): SVGElement[] {
  const { first, cell, left, top, avenues, streets } = camera;
  const among = (from: number, count: number): number[] => {
    const room = PIXELS_FOR_A_NUMBER * (from + count > 100 ? 1.4 : from + count > 20 ? 1 : 0.7);
    const step = [1, 2].find((each) => each * cell >= room) ?? 5;
    return Array.from({ length: count }, (_, index) => from + index).filter((number) => number % step === 0);
  };
  const below = top + streets * cell + 11;
  return [
    ...among(first.x, avenues).map((x) => label("avenue", { ...camera.pixelOf({ x, y: 1 }), y: below }, 10, x)),
    ...among(first.y, streets).map((y) => label("street", { ...camera.pixelOf({ x: 1, y }), x: left - 5 }, 10, y)),
  ];
}

function drawHome({ goal: { robot } }: Scene, camera: Camera): SVGElement[] {
  if (!robot || !camera.shows(robot)) return [];
  const { x, y } = camera.pixelOf(robot);
  const turn = robot.heading ? -90 * leftTurnsTo(robot.heading) : 0;
  const transform = `translate(${x} ${y}) scale(${camera.cell}) rotate(${turn})`;
  const square = svgElement("rect", { ...styled("home"), x: -0.44, y: -0.44, width: 0.88, height: 0.88, rx: 0.14 });
  const arrow = robot.heading && svgElement("path", { ...styled("heading"), d: "M.33-.17 .54 0 .33.17Z" });
  return [svgElement("g", { transform }, square, arrow)];
}

/** Draws the visible corners in two layers: the world goes under the robot, and the counts go over it. */
export function drawScene(scene: Scene, camera: Camera): { under: SVGElement[]; over: SVGElement[] } {
  const { goal, outcome } = scene;
  const world = outcome?.world ?? scene.start;
  const { cell, first, left, top, avenues, streets } = camera;
  const paths = { grid: "", track: "", avoid: "", walls: "", beepers: "", carried: "", due: "" };
  const counts: SVGElement[] = [];

  function drawSides(corner: Point): void {
    for (const direction of DIRECTIONS) {
      const next = offsetBy(corner, direction);
      const middle = offsetBy(corner, scaled(direction, 0.5));
      const key = sideKey(corner, direction);
      if (outcome?.track.has(key)) paths.track += line(camera.pixelOf(corner), camera.pixelOf(middle));
      const isBorder = next.x < 1 || next.y < 1 || next.x > world.avenues || next.y > world.streets;
      if (!isBorder && !world.walls.has(key)) continue;
      const end = (by: number): Point =>
        camera.pixelOf(offsetBy(middle, scaled({ x: direction.y, y: direction.x }, by)));
      paths.walls += line(end(-0.5), end(0.5));
    }
  }

  function drawPile(kind: "beepers" | "carried" | "due", centre: Point, radius: number, count: number): void {
    paths[kind] += disc(centre, radius);
    const size = Math.min(1.35 * radius, (2.4 * radius) / String(count).length);
    if (cell >= LEAST_FOR_COUNTS) counts.push(label(kind === "due" ? "due-count" : "count", centre, size, count));
  }

  function drawContents(corner: Point): void {
    const key = keyOf(corner);
    const centre = camera.pixelOf(corner);
    const off = (x: number, y: number): Point => offsetBy(centre, scaled({ x, y }, cell));
    const [count, due] = [world.beepers.get(key), goal.beepers?.get(key)];
    const isRobot = key === keyOf(world.robot);
    paths.grid += line(centre, centre);
    if (goal.avoid?.has(key))
      paths.avoid += line(off(-0.3, -0.3), off(0.3, 0.3)) + line(off(-0.3, 0.3), off(0.3, -0.3));
    if (count && isRobot) drawPile("carried", off(-0.28, 0.28), 0.21 * cell, count);
    else if (count) drawPile("beepers", centre, 0.28 * cell, count);
    if (due) drawPile("due", off(0.29, -0.29), 0.21 * cell, due);
  }

  for (let x = first.x; x < first.x + avenues; x++) {
    for (let y = first.y; y < first.y + streets; y++) {
      drawSides({ x, y });
      drawContents({ x, y });
    }
  }
  const path = (kind: keyof typeof paths, width = 0.04): SVGElement =>
    svgElement("path", { ...styled(kind), d: paths[kind], "stroke-width": Math.max(1, width * cell) });
  const area = { x: left, y: top, width: avenues * cell, height: streets * cell };
  const ground = svgElement("rect", { ...styled("ground"), ...area });
  const floor = [ground, ...drawNumbers(camera), path("grid", 0.1), ...drawHome(scene, camera)];
  return {
    under: [...floor, path("track", 0.12), path("avoid", 0.08), path("beepers"), path("walls", 0.11)],
    over: [path("carried"), path("due"), ...counts],
  };
}
