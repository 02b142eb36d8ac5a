// Draws a `Scene`, which is a world with its goal and perhaps the outcome of a run (`scene.ts`).
//
// This file lays out a page of plain shapes, with up to three panels side by side, and `panel.ts` draws the world in
// each. `svg.ts` and `pdf.ts` then write the same shapes in their formats. `text-map.ts` draws a scene for a terminal.
import { printable } from "../../text/characters.js";
import { wrapped } from "../../text/wording.js";
import { asksAnything, describeBag, describePose, type World } from "../world.js";
import { COLOURS, drawPanel, label, type Panel, type Picture, type Shape } from "./panel.js";
import { describeGoal, goalViewOf, type Scene, viewsOf, wrapNote } from "./scene.js";

/** The width is that of A4 on its side. */
const PAGE = { width: 842, margin: 36, largestPanel: 336, gutter: 26, top: 96, captionLength: 125 };
const NOTE = { size: 10, leading: 13, characterWidth: 4.7 };

export interface Caption {
  readonly title: string;
  /** How the run ended. */
  readonly ending?: string | undefined;
  /** The ending is green if this is true, red if it is false, and plain if there was nothing to judge. */
  readonly wentWell?: boolean | undefined;
}

type Column = Panel & { readonly heading: string; readonly note: string };

const noteOn = ({ robot }: World): string => `Reeborg is ${describePose(robot)}; ${describeBag(robot.bag)} in the bag`;

function columnsOf(scene: Scene): Column[] {
  const { start, goal, outcome } = scene;
  const [startView, endView] = viewsOf(scene);
  const columns: Column[] = [{ heading: "Start", world: start, view: startView, note: noteOn(start) }];
  if (outcome) columns.push({ heading: "Outcome", ...outcome, view: endView, note: noteOn(outcome.world) });
  if (asksAnything(goal)) {
    const world = { ...start, robot: goal.robot, beepers: goal.beepers ?? new Map<number, number>() };
    const note = describeGoal(goal) + (goal.beepers ? "" : " Beepers may lie anywhere.");
    columns.push({ heading: "Goal", world, view: goalViewOf(scene, endView), note });
  }
  return columns;
}

function layOutColumns(scene: Scene): { readonly shapes: Shape[]; readonly bottom: number } {
  const { margin, gutter, top } = PAGE;
  const columns = columnsOf(scene);
  const width = (PAGE.width - 2 * margin) / columns.length;
  const side = Math.min(PAGE.largestPanel, width - gutter - NOTE.size);
  let bottom = top;
  const shapes = columns.flatMap((column, index) => {
    const { heading, world, view, note } = column;
    const left = margin + gutter + index * width;
    const panel = drawPanel(column, scene.goal, { left, top, side });
    const isWhole = view.avenues === world.avenues && view.streets === world.streets;
    const lines = wrapNote(note, Math.floor(side / NOTE.characterWidth));
    const baseline = (line: number): number => panel.bottom + 34 + line * NOTE.leading;
    bottom = Math.max(bottom, baseline(lines.length - 1));
    const title = isWhole ? heading : `${heading}: part of a world of ${world.avenues} by ${world.streets}`;
    return [
      label(title, { x: left, y: top - 12 }, Math.min(13, (1.9 * side) / title.length), { bold: true }),
      ...panel.shapes,
      ...lines.map((line, row) => label(line, { x: left, y: baseline(row) }, NOTE.size)),
    ];
  });
  return { shapes, bottom };
}

function legendOf({ goal, outcome }: Scene): string[] {
  const robot = outcome ? "the arrow is Reeborg, and the blue line is its track" : "and the arrow is Reeborg";
  const marks = [goal.robot && "The ring is the goal's corner.", goal.avoid?.size && "A cross is a corner to avoid."];
  const axes = "Avenues run from west to east and streets from south to north.";
  return [`${axes} Discs are beepers, ${robot}.`, marks.filter(Boolean).join(" ")].filter(Boolean);
}

/** Lays out the start, any outcome and any goal side by side. */
export function layOutPicture(scene: Scene, { title, ending, wentWell }: Caption): Picture {
  const { margin, width, captionLength } = PAGE;
  const columns = layOutColumns(scene);
  const endingLines = ending ? wrapped(ending, captionLength) : [];
  const endingTop = columns.bottom + 28;
  const style = { colour: wentWell === undefined ? COLOURS.ink : wentWell ? COLOURS.good : COLOURS.bad, bold: true };
  const faint = { colour: COLOURS.faint };
  const legendTop = endingTop + endingLines.length * 15 + 4;
  const shapes = [
    label(title, { x: margin, y: margin + 12 }, Math.min(18, 1300 / title.length), { bold: true }),
    ...columns.shapes,
    ...endingLines.map((line, index) => label(line, { x: margin, y: endingTop + index * 15 }, 11, style)),
    ...legendOf(scene).map((line, index) => label(line, { x: margin, y: legendTop + index * 12 }, 9, faint)),
  ];
  return { title: printable(title), width, height: Math.ceil(legendTop + margin), shapes };
}
