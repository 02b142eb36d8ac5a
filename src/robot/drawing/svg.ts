import { escapeMarkup } from "../../text/characters.js";
import { type Picture, round, type Shape } from "./panel.js";
import { type Caption, layOutPicture } from "./picture.js";
import type { Scene } from "./scene.js";

function element(shape: Shape): string {
  switch (shape.kind) {
    case "path": {
      const { path, colour, width } = shape;
      const stroke = width && `fill="none" stroke="${colour}" stroke-width="${round(width)}" stroke-linecap="round"`;
      return path && `<path d="${path}" ${stroke ?? `fill="${colour}"`}/>`;
    }
    case "disc":
      return `<circle cx="${round(shape.centre.x)}" cy="${round(shape.centre.y)}" r="${round(shape.radius)}" fill="${shape.colour}"/>`;
    case "text": {
      const { anchor, size, align, colour, bold, text } = shape;
      const font = `font-size="${round(size)}"${bold ? ' font-weight="bold"' : ""}`;
      return `<text x="${round(anchor.x)}" y="${round(anchor.y)}" ${font} text-anchor="${align}" fill="${colour}">${escapeMarkup(text)}</text>`;
    }
  }
}

export function toSvg({ title, width, height, shapes }: Picture): string {
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Helvetica, Arial, sans-serif">`,
    `<title>${escapeMarkup(title)}</title>`,
    `<rect width="${width}" height="${height}" fill="#ffffff"/>`,
    ...shapes.map(element).filter((markup) => markup !== ""),
    "</svg>\n",
  ].join("\n");
}

/** Draws the start, any outcome and any goal side by side, as the text of an SVG file. */
export const drawPicture = (scene: Scene, caption: Caption = { title: "Reeborg" }): string =>
  toSvg(layOutPicture(scene, caption));
