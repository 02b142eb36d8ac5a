import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { strFromU8, unzipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";

import { readLink } from "../../../src/playground/storage/format.js";

import { describeInBrowser, expectAccessible, openPlayground, PHONE, press } from "../../support/playground.js";
import { ROOT } from "../../support/project.js";

const WORLD = "avenues = 3\nstreets = 3\nrobot = (2, 2, 'E', 0)\n";

const nameField = (page) => page.getByLabel("Program name");
const nameIn = (page) => expect.poll(() => nameField(page).inputValue());
const textIn = (page) => expect.poll(() => page.locator(".cm-content").innerText());
const ownIn = (page) => expect.poll(() => page.locator('optgroup[label="Your programs"] option').allTextContents());
const told = (page, text) => page.getByText(text).first().waitFor();
const choose = (page, label) => page.getByLabel("Programs", { exact: true }).selectOption({ label });
const storedIn = (page) =>
  page.evaluate(() =>
    Object.entries(localStorage).flatMap(([key, value]) => (key.includes(":work:") ? JSON.parse(value).work : [])),
  );

const worldMenu = (page) => page.getByRole("combobox", { name: "World" });
const worldIn = (page) => expect.poll(() => worldMenu(page).locator("option:checked").textContent());
const chooseWorld = (page, label) => worldMenu(page).selectOption({ label });
const ownWorldsIn = (page) => expect.poll(() => page.locator('optgroup[label="Your worlds"] option').allTextContents());

async function downloaded(page, act, encoding = "utf8") {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return [download.suggestedFilename(), fs.readFileSync(await download.path(), encoding)];
}

async function atPrompt(page, line) {
  const field = page.getByRole("region", { name: "Output" }).getByRole("textbox");
  await field.fill(line);
  await field.press("Enter");
}

async function write(page, text) {
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
  await textIn(page).toBe(text);
}

async function fromFileMenu(page, name) {
  await press(page, "File");
  await page.locator(".shell-file-bar").getByRole("button", { name }).click();
}

const drop = (page, files) =>
  page.locator(".cm-content").evaluate((target, entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of entries) dataTransfer.items.add(new File([text], name));
    target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, Object.entries(files));

describeInBrowser("keeping work", () => {
  test("work survives a closed tab, a second tab and a reload, and another page opens on its own program", async () => {
    const { page: closed, openTab, folder } = await openPlayground({ files: { "given.bas": "PRINT 7" } });
    await nameIn(closed).toBe("welcome.bas");
    await write(closed, "PRINT 1");
    await closed.keyboard.press("2");
    await closed.close();
    const [page, other] = [await openTab(), await openTab()];
    await textIn(page).toBe("PRINT 12");
    await textIn(other).toBe("PRINT 12");
    await write(page, "PRINT 3");
    await expect.poll(() => storedIn(other)).toMatchObject([{ text: "PRINT 3" }]);
    await textIn(other).toBe("PRINT 3");
    expect(await downloaded(other, () => other.keyboard.press("Control+s"))).toEqual(["welcome.bas", "PRINT 3"]);
    await write(other, "PRINT 4");
    await other.close();
    await textIn(page).toBe("PRINT 4");
    await page.locator(".cm-content").press("Control+z");
    await ownIn(page).toEqual(["welcome.bas"]);
    await page.reload();
    await textIn(page).toBe("PRINT 3");

    folder.run("playground given.bas -o playground.html");
    await page.reload();
    await textIn(page).toBe("PRINT 7");
    await write(page, "PRINT 8");
    await nameField(page).fill("alice.bas");
    await page.keyboard.press("Enter");
    folder.write("given.bas", "PRINT 77");
    folder.run("playground given.bas -o playground.html");
    await page.reload();
    await textIn(page).toBe("PRINT 77");
    await press(page, "Open alice.bas");
    await textIn(page).toBe("PRINT 8");
    folder.run("playground --exercise mundane -o playground.html");
    await page.reload();
    await expect.poll(() => page.getByLabel("Programs", { exact: true }).inputValue()).toMatch(/^lesson:/);
    await textIn(page).not.toBe("PRINT 7");
  });

  test("files, examples and links open beside what is there", async () => {
    const { page } = await openPlayground({ served: true });
    // Playwright takes a while to start catching file choosers.
    const choosing = page.waitForEvent("filechooser", { timeout: 0 });
    await write(page, "PRINT 1");
    await nameField(page).fill("<b>mine.bas");
    await page.keyboard.press("Enter");
    await choose(page, "hurkle.bas");
    await nameIn(page).toBe("hurkle.bas");
    await ownIn(page).toEqual(["<b>mine.bas"]);

    const [chooser] = await Promise.all([choosing, page.keyboard.press("Control+o")]);
    await chooser.setFiles({ name: "old.bas", mimeType: "text/plain", buffer: Buffer.from('PRINT "é"', "latin1") });
    await textIn(page).toBe('PRINT "é"');
    expect(await downloaded(page, () => page.keyboard.press("Control+s"))).toEqual(["old.bas", 'PRINT "é"']);
    await drop(page, { "old.bas": 'PRINT "é"', "essay.bas": "{\\rtf1 PRINT}" });
    await told(page, "Cannot read essay.bas: it is an RTF document");
    await drop(page, { "walk.bas": "MOVE", "yard.wld": WORLD });
    await ownIn(page).toEqual(["<b>mine.bas", "old.bas", "walk.bas"]);

    await fromFileMenu(page, "Share link");
    const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
    await expectAccessible(page);
    await page.getByRole("button", { name: "Done" }).click();
    await fromFileMenu(page, "Delete");
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await ownIn(page).toEqual(["<b>mine.bas", "old.bas"]);
    await page.goto(link.slice(0, -9));
    await told(page, "Cannot open the link: it is damaged");
    await page.goto(link);
    await nameIn(page).toBe("walk.bas");
    await drop(page, { "other.wld": WORLD.replace("3", "4") });
    await worldIn(page).toBe("other");
    await chooseWorld(page, "yard");
    await page.goto("about:blank");
    await page.goto(link);
    await nameIn(page).toBe("walk.bas");
    await fromFileMenu(page, "New");
    await ownIn(page).toEqual(["<b>mine.bas", "old.bas", "untitled.bas", "walk.bas"]);
  });

  test("tools, switches and the prompt lose nothing, and a download runs as the page did", async () => {
    const { page, folder } = await openPlayground();
    const typed = "1 print 32767+1";
    const tools = page.getByRole("region", { name: "Tools" });
    await write(page, typed);
    await press(page, "Tools");
    await press(page, "Renumber");
    await page.keyboard.press("Control+z");
    await textIn(page).toBe(typed);
    await page.keyboard.press("Control+y");
    await choose(page, "hurkle.bas");
    await choose(page, "welcome.bas");
    await press(page, "Undo");
    await textIn(page).toBe(typed);

    await press(page, "Tools");
    for (const name of ["pittman", "68000"]) await tools.getByLabel("Dialect").selectOption(name);
    await tools.getByLabel("Dialect").press("Control+z");
    expect(await tools.getByLabel("Dialect").inputValue()).toBe("pittman");
    await page.keyboard.press("Escape");
    await nameField(page).fill("week3.1");
    const cyrillicSave = { key: "ы", code: "KeyS", ctrlKey: true };
    const file = await downloaded(page, () => nameField(page).dispatchEvent("keydown", cyrillicSave));
    expect(file).toEqual(["week3.1.bas", `REM @dialect pittman\n${typed}`]);
    folder.write(...file);
    expect(folder.run("week3.1.bas").out).toContain("-32768");

    await atPrompt(page, "2 PRINT 2");
    await textIn(page).toContain("2 PRINT 2");
    await press(page.locator(".shell-notice"), "Undo");
    await textIn(page).toBe(typed);
    const [name, zip] = await downloaded(page, () => fromFileMenu(page, "Download all"), null);
    expect([name, strFromU8(unzipSync(zip)["week3.1.bas"])]).toEqual(["tinybasic-work.zip", file[1]]);

    expect(await downloaded(page, () => atPrompt(page, "SAVE copy"))).toEqual(["copy.bas", file[1]]);
    await atPrompt(page, "LOAD hurkle");
    await nameIn(page).toBe("hurkle.bas");
    await choose(page, "week3.1");
    await atPrompt(page, "NEW");
    await nameIn(page).not.toBe("week3.1");
    expect((await storedIn(page)).map(({ text }) => text).sort()).toEqual(["", typed]);
  });

  test("a run ends when its text or world changes, and a change to a world reaches every program that uses it", async () => {
    const { page, folder } = await openPlayground({ args: "--exercise trail" });
    const verdict = () => expect.poll(() => page.locator(".robot-verdict").textContent());
    const paused = page.getByRole("region", { name: "Paused program" });
    const fromWorldMenu = async (name) => {
      await press(page, "Files");
      await press(page, name);
    };
    await write(page, "REM @world path2.wld\nTURN_OFF");
    await worldIn(page).toBe("path2");
    await fromFileMenu(page, "Share link");
    const link = new URL(await page.getByRole("textbox", { name: "Link" }).inputValue());
    expect((await readLink(link.hash)).world).toMatchObject({ name: "path2.wld", goal: expect.any(String) });
    await press(page, "Done");
    folder.write(...(await downloaded(page, () => fromWorldMenu("Download the world"))));
    folder.write("off.bas", "TURN_OFF");
    expect(folder.run("off.bas --world ./path2.wld").err).toContain("The goal is not met");

    await press(page, "Step");
    await paused.waitFor();
    await chooseWorld(page, "path3");
    await told(page, "because the world has changed");
    await told(page, "The program names path2, but runs here in path3.");
    await verdict().toBe("");
    await press(page, "Use path2");
    await worldIn(page).toBe("path2");
    await press(page, "Step");
    await paused.waitFor();
    await write(page, "TURN_LEFT: PRINT 1 / 0");
    await told(page, "because the program has changed");
    expect([await paused.isVisible(), await page.locator(".code-lit").count()]).toEqual([false, 0]);
    await press(page, "Run");
    await verdict().not.toBe("");
    await write(page, "TURN_LEFT");
    await verdict().toBe("");
    const links = page.getByRole("log").getByRole("link");
    await links.first().waitFor();

    await drop(page, { "a.bas": "MOVE", "b.bas": "TURN_LEFT", "path1.wld": WORLD });
    await nameIn(page).toBe("a.bas");
    await expect.poll(() => links.count()).toBe(0);
    await press(page, "Build");
    await page.getByRole("spinbutton", { name: "Bag" }).fill("7");
    await page.keyboard.press("Enter");
    await fromFileMenu(page, "New");
    await write(page, "REM @world worlds/path1.wld\nMOVE");
    await told(page, "End at (6, 5)");
    await choose(page, "b.bas");
    await told(page, "with 7 beepers");
    await fromWorldMenu("Rename this world…");
    await page.getByLabel("New name").fill("yard");
    await page.keyboard.press("Enter");
    await choose(page, "a.bas");
    await worldIn(page).toBe("yard");
    await ownWorldsIn(page).toEqual(["yard"]);
    await fromWorldMenu("Delete this world…");
    await press(page.getByRole("dialog"), "Delete");
    await choose(page, "b.bas");
    await ownWorldsIn(page).toEqual([]);
  });

  test("a program's download offers its world, without which it runs on no other page", async () => {
    const files = {
      "week/exercise.yaml": "starter: walk.bas\ntests:\n  - name: t\n    world: worlds/open.wld\n",
      "week/walk.bas": "REM @world worlds/open.wld\nMOVE\n",
      "week/worlds/open.wld": `${WORLD}[goal]\nrobot = (3, 2)\n`,
    };
    const { page, folder } = await openPlayground({ args: "--exercise week", files });
    await nameIn(page).toBe("walk.bas");
    const program = await downloaded(page, () => page.keyboard.press("Control+s"));
    const world = await downloaded(page, () => press(page, "Download its world"));
    folder.run("playground hurkle -o playground.html");
    await page.reload();
    await nameIn(page).toBe("hurkle.bas");
    await drop(page, Object.fromEntries([program]));
    await nameIn(page).toBe("walk.bas");
    await press(page, "Run");
    await told(page.getByRole("alert"), "The program names worlds/open.wld, which is not here.");
    await atPrompt(page, "RUN");
    await told(page.getByRole("log"), "no bundled world");
    await drop(page, Object.fromEntries([world]));
    await press(page, "Run");
    await told(page, "Reeborg is at (3, 2)");
  });

  test("a change of world ends a run at an INPUT, and a switch of program unlinks an old error", async () => {
    const { page } = await openPlayground({ args: "a.bas", files: { "a.bas": "TURN_LEFT\nINPUT A\nPRINT 1 / A" } });
    const field = page.locator(".screen-field");
    const wanted = () => expect.poll(() => field.getAttribute("data-wanted"));
    const log = page.getByRole("log");
    await press(page, "Run");
    await wanted().toBe("answer");
    await chooseWorld(page, "path2");
    await told(log, "The run has ended, because the world has changed.");
    await wanted().toBe("command");
    expect(await page.textContent(".robot-verdict")).toBe("");
    expect(await page.textContent(".robot-state")).toContain("facing east");

    await press(page, "Run");
    await wanted().toBe("answer");
    await atPrompt(page, "0");
    const place = await log.getByRole("link").textContent();
    expect(place).toMatch(/^a\.bas:3:/);
    await choose(page, "hurkle.bas");
    await log.getByRole("link").waitFor({ state: "detached" });
    expect(await log.textContent()).toContain(place);
  });

  test("every dialog, a download and a task's link work in a frame with the documented sandbox flags", async () => {
    const paragraph = /A frame with a `sandbox`.*?\n\n/s.exec(fs.readFileSync(`${ROOT}/docs/playground.md`, "utf8"))[0];
    const server = http.createServer((_, response) => response.end("The notes")).listen(0, "127.0.0.1");
    onTestFinished(() => server.close());
    await once(server, "listening");
    const notes = `http://127.0.0.1:${server.address().port}/`;
    const { page: tab } = await openPlayground({
      args: "--exercise e.yaml",
      files: {
        "e.yaml": "task: task.md\ntests:\n  - name: t\n    rules: [comments]\n",
        "task.md": `See [the notes](${notes}).`,
      },
      sandbox: paragraph.match(/allow-[a-z-]+/g).join(" "),
      mayRequest: notes,
    });
    const page = tab.frames()[1];
    const dialog = page.getByRole("dialog");
    await drop(page, { "walk.bas": "MOVE", "yard.wld": WORLD });
    await nameIn(page).toBe("walk.bas");
    expect(await storedIn(page)).toMatchObject([{ text: "MOVE" }]);
    expect(await downloaded(tab, () => fromFileMenu(page, /^Download$/))).toEqual(["walk.bas", "MOVE"]);

    await fromFileMenu(page, "Share link");
    expect(await dialog.getByRole("textbox").inputValue()).toContain("#program=1.");
    await press(dialog, "Done");
    await press(page, "Files");
    await press(page, "Rename this world…");
    await dialog.getByLabel("New name").fill("lawn");
    await press(dialog, "Rename");
    await ownWorldsIn(page).toEqual(["lawn"]);
    await press(page, "Files");
    await press(page, "Delete this world…");
    await press(dialog, "Delete");
    await ownWorldsIn(page).toEqual([]);
    await fromFileMenu(page, "Delete");
    expect(await dialog.locator(":focus").textContent()).toBe("Keep it");
    await press(dialog, "Delete");
    await ownIn(page).toEqual([]);

    const [popup] = await Promise.all([
      tab.waitForEvent("popup"),
      page.getByRole("link", { name: "the notes" }).click(),
    ]);
    await told(popup, "The notes");
  });

  test("a damaged entry and full storage get messages, and the browser asks before leaving", async () => {
    const init = () => {
      if (location.protocol === "about:") return;
      localStorage.setItem("tinybasic:work:1", "{");
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    };
    const { page } = await openPlayground({ init });
    await told(page, "A stored program cannot be opened");
    await write(page, "PRINT 1");
    await told(page, "storage is full");
    // By a reload that runs to its end, since Chromium can crash if a tab is closed just as it gives up closing.
    const asked = page.waitForEvent("dialog");
    const reloading = page.reload();
    const dialog = await asked;
    expect(dialog.type()).toBe("beforeunload");
    await dialog.accept();
    await reloading;
  });

  test("with storage blocked, work lasts as long as the tab", async () => {
    const init = () => {
      const get = () => {
        throw new DOMException("denied", "SecurityError");
      };
      Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
    };
    const { page } = await openPlayground({ init, viewport: PHONE, colorScheme: "dark" });
    await told(page, "This browser blocks storage");
    await write(page, "PRINT 1");
    await page.getByRole("navigation").getByRole("button", { name: "Screen" }).click();
    await fromFileMenu(page, "New");
    await page.locator(".cm-content:focus").waitFor();
    await choose(page, "welcome.bas");
    await textIn(page).toBe("PRINT 1");
    await page.getByRole("button", { name: "File", exact: true }).press("ArrowDown");
    expect(await page.locator(":focus").innerText()).toBe("New");
    await expectAccessible(page);
  });
});
