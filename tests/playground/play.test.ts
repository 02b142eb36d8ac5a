import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { writeLink } from "../../src/playground/storage/format.js";
import { describeInBrowser, expectAccessible, openPlayground, press } from "../support/playground.js";

/** Makes any use of storage a console error, which fails the test, until the page's editor opens. */
function forbidStorage() {
  for (const name of ["localStorage", "sessionStorage"]) {
    const { get } = Object.getOwnPropertyDescriptor(window, name);
    Object.defineProperty(window, name, {
      get() {
        if (!document.querySelector(".shell")) console.error(`${name} was used`);
        return get.call(window);
      },
    });
  }
}

const shows = (scope, text) => expect.poll(() => scope.locator(".play").innerText()).toContain(text);
const editorText = (scope) => scope.locator(".cm-content").innerText();

/** Tells whether the page has no scrollbar, and the screen shows all its lines without wrapping any. */
const fitsWhole = (frame) =>
  frame.evaluate(() => {
    const boxes = [document.documentElement, document.querySelector(".screen-scroller")];
    const heights = [...document.querySelectorAll(".screen-log > div")].map((row) => row.offsetHeight);
    const overflows = (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
    return !boxes.some(overflows) && Math.max(...heights) < 1.5 * Math.min(...heights);
  });

describeInBrowser("the playing view", () => {
  test("Snake is played in a sandboxed frame of 320 by 240, which leaves its host alone", async () => {
    const { page, folder, faults } = await openPlayground({
      ...{ args: "snake --play", sandbox: "allow-scripts" },
      ...{ hasTouch: true, init: forbidStorage },
    });
    await page.locator("iframe").evaluate((frame) => {
      Object.assign(frame, { width: 320, height: 240 });
      document.body.style.height = "3000px";
    });
    const [, frame] = page.frames();
    await shows(frame, "Press Start to play.");
    expect(await page.evaluate(() => document.activeElement.tagName)).toBe("BODY");
    await frame.getByRole("button", { name: "Stop" }).click({ force: true });
    await press(frame, "Start");
    await press(frame, "Start");
    await shows(frame, "Any key starts.");
    await expect.poll(() => fitsWhole(frame)).toBe(true);
    await expectAccessible(frame);

    await page.keyboard.press("ArrowDown");
    await shows(frame, "Game over.");
    await page.keyboard.press("ArrowDown");
    await expect.poll(() => fitsWhole(frame)).toBe(true);
    await press(frame, "Start");
    await frame.getByRole("button", { name: "Up" }).tap();
    await shows(frame, "Score: ");
    await press(frame, "Start");
    await shows(frame, "Any key starts.");
    await press(frame, "Stop");
    await frame.getByRole("button", { name: "Stop", disabled: true }).waitFor();
    await expect.poll(() => fitsWhole(frame)).toBe(true);
    expect(await frame.getByRole("log").innerText()).toMatch(/Any key starts\.\s*$/);
    expect(await page.evaluate(() => scrollY)).toBe(0);

    await press(frame, "Edit");
    expect(await editorText(frame)).toContain("REM Snake");
    // The frame allows no new tab, and the browser logs that it has refused one.
    expect(faults.splice(0)).toEqual([expect.stringContaining(folder.at("playground.html#edit"))]);
  });

  test("the File menu gives a page and a link that hold only the program and its world", async () => {
    const { page, folder, faults } = await openPlayground({ args: "reeborg", init: forbidStorage });
    await press(page, "File");
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download as a game")]);
    expect(download.suggestedFilename()).toBe("reeborg.html");
    expect(folder.run("playground reeborg --play -o game.html").status).toBe(0);
    const partsOf = (file) => fs.readFileSync(file, "utf8").split(/<script[^>]* id="data"[^>]*>(.*?)<\/script>/s);
    const [[before, data, after], command] = [partsOf(await download.path()), partsOf(folder.at("game.html"))];
    expect(before + after === command[0] + command[2]).toBe(true);
    expect(JSON.parse(data)).toEqual(JSON.parse(command[1]));

    await press(page, "File");
    await press(page, "Share as a game");
    const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
    expect(link).toContain(`${pathToFileURL(folder.at("playground.html"))}#play=1.`);
    await page.goto(link);
    await shows(page, "Press Start to play.");
    await page.getByRole("application", { name: "The robot's world" }).waitFor();
    await expectAccessible(page);
    await press(page, "Start");
    await shows(page, "The goal is met.");

    async function follow(work) {
      await page.evaluate((hash) => location.assign(hash), await writeLink(work, "play"));
      await shows(page, work.name);
    }
    await follow({ name: "<img src=x>.bas", text: 'INPUT "<b>Number"; N\nPRINT 1 \\ N\n' });
    await press(page, "Start");
    await page.getByRole("textbox", { name: "Answer: <b>Number" }).waitFor();
    await page.keyboard.type("0\n");
    await shows(page, "<img src=x>.bas:2:9: error");
    expect(await page.getByRole("log").innerText()).not.toMatch(/^>/m);
    await follow({ name: "world.bas", text: "MOVE", world: { name: "bad.wld", text: "avenues = x" } });
    await shows(page, "bad.wld:1:");
    await page.evaluate(() => location.assign("#play=2.abc"));
    await shows(page, "Cannot open the link: it was made by a newer release");
    await follow({ name: "open.bas", text: "PRINT (1 +" });
    await press(page, "Start");
    await shows(page, "open.bas:1:11: error");
    expect(faults).toEqual([]);
    await press(page, "Edit");
    await expect.poll(() => editorText(page)).toBe("PRINT (1 +");
  });
});
