// Takes the README's picture of the playground. Build first.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { launchChromium, writePage } from "./open-page.js";

const PICTURE = path.join(import.meta.dirname, "../docs/playground.png");
const MOST_BYTES = 150_000;

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "tinybasic-picture-"));
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 640 }, colorScheme: "light" });
  await page.goto(writePage(path.join(folder, "page.html")));
  await page.locator(".cm-content").press("ControlOrMeta+End");
  await page.keyboard.type('PRINT "This room belongs to Ada"');
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await page.locator(".screen-log", { hasText: "Ada" }).waitFor();
  await page.mouse.move(0, 0);
  const picture = await page.screenshot({ animations: "disabled" });
  if (picture.length > MOST_BYTES)
    throw new Error(`the picture has ${picture.length} bytes, and may have ${MOST_BYTES}`);
  fs.writeFileSync(PICTURE, picture);
} finally {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
}
