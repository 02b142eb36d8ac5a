// Shows where a robot ended up: as a map on the terminal, as a picture, or as a saved world.

import path from "node:path";
import { InvalidArgumentError } from "commander";
import type { Picture } from "../../robot/drawing/panel.js";
import { lostInPdf, toPdf } from "../../robot/drawing/pdf.js";
import { layOutPicture } from "../../robot/drawing/picture.js";
import { toSvg } from "../../robot/drawing/svg.js";
import { drawMap } from "../../robot/drawing/text-map.js";
import { writeTaskFile, writeWorld } from "../../robot/formats/wld-writer.js";
import { describeEnding, verdictOn } from "../../robot/goal.js";
import type { Robot } from "../../robot/robot.js";
import { listed, quoted } from "../../text/wording.js";
import type { Outcome } from "../../vm/drive.js";
import { holdsGoal } from "../opening/worlds.js";
import { isSameFile } from "../system/files.js";
import { paint, say, sizeOf, tell } from "../system/output.js";
import { writeFile } from "../system/write-file.js";

/** Draws the robot's world as text that fits the descriptor's screen, leaving `spareRows` free. */
export function mapFor(descriptor: number, robot: Robot, spareRows = 0): string {
  const { columns, rows } = sizeOf(descriptor);
  return drawMap(robot, { columns, rows: rows - spareRows }, (text) => paint(text, ["bold", "green"], descriptor));
}

type Render = (picture: Picture) => string | Promise<Uint8Array>;

function toPdfWithWarning(picture: Picture): Promise<Uint8Array> {
  const lost = lostInPdf(picture).join("");
  if (lost)
    say("warning", `the PDF's font lacks ${quoted(lost)}, and shows "?" instead; an SVG picture keeps every character`);
  return toPdf(picture);
}

const RENDERERS: Readonly<Record<string, Render>> = { ".svg": toSvg, ".pdf": toPdfWithWarning };

export const PICTURE_FORMATS: string = listed(Object.keys(RENDERERS), "or");

export interface RobotOutputs {
  readonly picture?: { readonly file: string; readonly render: Render };
  readonly saveWorld?: string;
}

export function pictureFile(file: string): RobotOutputs["picture"] {
  const render = RENDERERS[path.extname(file).toLowerCase()];
  if (!render) throw new InvalidArgumentError(`Give a name that ends in ${PICTURE_FORMATS}.`);
  return { file, render };
}

/** Saves the final world. If it is saved as a goal, it keeps the old goal's corners to avoid, which no run could show. */
function saveWorldAs(file: string, { world, goal }: Robot): void {
  const isGoal = file.toLowerCase().endsWith(".goal.wld");
  writeFile(file, writeWorld(isGoal ? { ...world, avoid: goal.avoid, detectable: goal.detectable } : world));
  if (!isGoal) return;
  const { x, y, heading } = world.robot;
  const [pose, corner] = [writeWorld({ robot: { x, y, heading } }).trim(), writeWorld({ robot: { x, y } }).trim()];
  const advice = `For a looser one, delete "beepers" or "robot", or shorten that to ${pose} or ${corner}`;
  say("note", `this goal asks for the robot's corner, heading and bag, and for every beeper. ${advice}`, file);
}

/** Tells whether the goal is met, and writes the files that the flags ask for, however the run ended. */
export async function writeRobotOutputs(
  { picture, saveWorld }: RobotOutputs,
  robot: Robot,
  outcome: Outcome,
  [program, world]: readonly [program: string, world: string | undefined],
): Promise<void> {
  const verdict = verdictOn(robot, outcome.reason);
  if (verdict) tell(`${verdict.text}\n`);
  if (saveWorld !== undefined) {
    // Saving a world over its own file must not lose the goal that the file holds.
    if (isSameFile(saveWorld, world ?? "") && holdsGoal(saveWorld)) writeFile(saveWorld, writeTaskFile(robot));
    else saveWorldAs(saveWorld, robot);
  }
  if (!picture) return;
  const caption = {
    // The program keeps its folders, which may be all that tells one student's file from another's.
    title: world === undefined ? program : `${program} in ${path.basename(world)}`,
    ending: [describeEnding(outcome, robot), ...(verdict ? [verdict.text] : [])].join("\n"),
    wentWell: robot.isOff ? verdict?.isMet : false,
  };
  writeFile(picture.file, await picture.render(layOutPicture(robot, caption)));
}
