// Opens the real playground in headless Chromium, for the tests, the benchmark and the README's picture.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const COMMAND = path.join(import.meta.dirname, "../dist/tinybasic.cjs");

export const BROWSERS = ["chromium", "chromium-browser", "google-chrome"];

export const CHROMIUM = BROWSERS.flatMap((name) =>
  process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name)),
).find(fs.existsSync);

export const launchChromium = () =>
  chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });

/** Writes the page that `tinybasic playground` makes of these arguments, and gives its address. */
export function writePage(file, ...args) {
  execFileSync(process.execPath, [COMMAND, "playground", ...args, "-o", file]);
  return pathToFileURL(file).href;
}

/** Goes on to free programming if the page has opened on the course, and leaves the focus on nothing. */
export const leaveCourse = (page) =>
  page.evaluate(async () => {
    // The page is built after a shorter pause of its own.
    await new Promise((resolve) => setTimeout(resolve, 25));
    const leave = document.querySelector(".shell-task:not([hidden]) .shell-lessons .shell-link");
    leave?.click();
    if (leave) document.activeElement.blur();
  });
