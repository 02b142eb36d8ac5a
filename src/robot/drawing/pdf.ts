import type { Picture, Shape } from "./panel.js";

/** The built-in fonts have only the characters of WinAnsiEncoding. PDFKit maps two hyphens and a narrow space to it. */
const UNAVAILABLE = /[^\x20-\x7e\xa0-\xff€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ\u2010\u2011\u202f]/gu;
const SHIFTS = { start: 0, middle: 0.5, end: 1 };

/** Lists the characters of a picture that a PDF shows as question marks, each once. */
export function lostInPdf({ shapes }: Picture): string[] {
  const texts = shapes.flatMap((shape) => (shape.kind === "text" ? shape.text.normalize() : []));
  return [...new Set(texts.join("").match(UNAVAILABLE))];
}

function draw(page: PDFKit.PDFDocument, shape: Shape): void {
  switch (shape.kind) {
    case "path":
      if (shape.width === undefined) page.path(shape.path).fill(shape.colour);
      else if (shape.path) page.path(shape.path).lineWidth(shape.width).lineCap("round").stroke(shape.colour);
      return;
    case "disc":
      page.circle(shape.centre.x, shape.centre.y, shape.radius).fill(shape.colour);
      return;
    case "text": {
      // A file name from macOS may hold an accent apart from its letter, and the font has them only together.
      const text = shape.text.normalize().replace(UNAVAILABLE, "?");
      const font = shape.bold ? "Helvetica-Bold" : "Helvetica";
      page.font(font).fontSize(shape.size).fillColor(shape.colour);
      const x = shape.anchor.x - page.widthOfString(text) * SHIFTS[shape.align];
      page.text(text, x, shape.anchor.y, { lineBreak: false, baseline: "alphabetic" });
    }
  }
}

/** Loads the PDF library on first use, since that takes longer than most runs. */
export async function toPdf({ title, width, height, shapes }: Picture): Promise<Uint8Array> {
  const { default: PdfDocument } = await import("pdfkit");
  const page = new PdfDocument({ size: [width, height], margin: 0, info: { Title: title } });
  for (const shape of shapes) draw(page, shape);
  page.end();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for await (const chunk of page) chunks.push(chunk as Uint8Array<ArrayBuffer>);
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
