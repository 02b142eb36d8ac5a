import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { findProgram } from "../support/command.js";
import { blocksIn, ROOT } from "../support/project.js";

const CHROMIUM = findProgram(["chromium", "chromium-browser", "google-chrome"], "the browser tests");

/** Opens a page on a made-up site, whose other files are the package's. */
async function openPage(body, headers = {}) {
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true });
  await page.route("**", (route) => {
    const file = new URL(route.request().url()).pathname.replace("/node_modules/tinybasic", "");
    return route.fulfill(file === "/" ? { contentType: "text/html", body, headers } : { path: path.join(ROOT, file) });
  });
  await page.goto("https://page.test/");
  return page;
}

const [GAME] = blocksIn("docs/embedding.md", "html");

test("the library's bundles come to under 2 MB", () => {
  const dist = path.join(ROOT, "dist");
  const modules = fs.readdirSync(dist, { recursive: true }).filter((name) => name.endsWith(".js"));
  expect(modules).toContain("index.js");
  expect(modules.reduce((sum, name) => sum + fs.statSync(path.join(dist, name)).size, 0)).toBeLessThan(2_000_000);
});

describe.skipIf(!CHROMIUM)("in a browser", () => {
  test("a page imports every entry without a bundler, and reads a code page", async () => {
    const page = await openPage("");
    const printed = await page.evaluate(`(async () => {
      const entries = ["index", "robot", "editor", "session"].map((name) => import("/dist/" + name + ".js"));
      const [{ readText, run }] = await Promise.all(entries);
      return run(await readText(new Blob(['PRINT "5', Uint8Array.of(0x80), '"']))).output;
    })()`);
    expect(printed).toBe("5€\n");
  });

  test("the manual's page plays its game, and explains an answer that it refuses", async () => {
    const page = await openPage(GAME);
    async function guess(answer) {
      await page.fill("input", String(answer));
      await page.press("input", "Enter");
      return (await page.textContent("pre")).split("\n").at(-2);
    }
    expect(await guess("<b>")).toMatch(/number/);
    let [low, high, reply] = [1, 100, ""];
    while (low <= high && reply !== "Right!") {
      const middle = (low + high) >> 1;
      reply = await guess(middle);
      [low, high] = reply === "Higher" ? [middle + 1, high] : [low, middle - 1];
    }
    expect(reply).toBe("Right!");
    expect(await page.isHidden("input")).toBe(true);
  });

  test("a page that forbids new Function gets a clear error", async () => {
    const page = await openPage(GAME, { "Content-Security-Policy": "script-src 'self' 'unsafe-inline'" });
    expect(await page.textContent("pre")).toMatch(/new Function.*unsafe-eval/);
  });
});
