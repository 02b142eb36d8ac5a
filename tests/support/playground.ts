import { once } from "node:events";
import { pathToFileURL } from "node:url";
import axe from "axe-core";

import { afterAll, describe, expect, onTestFinished } from "vitest";
import { BROWSERS, launchChromium, leaveCourse } from "../../tools/open-page.js";
import { Folder, findProgram } from "./command.js";

export const CHROMIUM = findProgram(BROWSERS, "the playground's tests");

/** `describe`, skipped without Chromium. */
export const describeInBrowser = describe.skipIf(!CHROMIUM);

const LAPTOP = { width: 1366, height: 768 };
export const PHONE = { width: 360, height: 740 };

/** Chromium starts when it is first needed. All the page's tests are in one test file, so that they share it. */
let browser = null;
afterAll(async () => (await browser)?.close());

/** Starts `tinybasic playground` on a free port, and gives the process and its address. */
export async function servePlayground(folder, args = "--no-open") {
  const child = folder.start(`playground --port 0 ${args}`);
  let complaints = "";
  child.stderr.on("data", (text) => {
    complaints += text;
  });
  const [printed] = await Promise.race([once(child.stdout, "data"), once(child, "close")]);
  const url = /http:\S+/.exec(printed)?.[0];
  expect(url, complaints).toBeDefined();
  return { child, url };
}

function writePlayground(folder, args) {
  const { status, err } = folder.run(`playground ${args} -o playground.html`);
  expect(status, err).toBe(0);
  return pathToFileURL(folder.at("playground.html")).href;
}

/** A context costs several times as much as a page load, so all tests share two: one with touch, and one without. */
const contexts = new Map();

async function contextFor(hasTouch) {
  browser ??= launchChromium();
  if (!contexts.has(hasTouch))
    contexts.set(hasTouch, await (await browser).newContext({ hasTouch, isMobile: hasTouch }));
  const context = contexts.get(hasTouch);
  context.setDefaultTimeout(60_000);
  return context;
}

/** Closes every tab but `kept`, and leaves that one on a blank file with empty storage. All files share one storage. */
async function resetContext(context, kept, folder) {
  for (const tab of context.pages()) if (tab !== kept) await tab.close();
  const tab = context.pages()[0] ?? (await context.newPage());
  folder.write("blank.html", "<script>localStorage.clear(); sessionStorage.clear();</script>");
  await tab.goto(pathToFileURL(folder.at("blank.html")).href);
}

/**
 * Opens the page that `tinybasic playground ARGS` makes in a folder of `files`, with empty storage. It comes from
 * file:// unless it is `served`, and is inside a frame if `sandbox` has that frame's flags. `init` is run before the
 * page's own script. `openTab()` opens another tab with the same storage, and without `init`. A page that opens on the
 * bundled course goes on to free programming, unless `course` is set.
 *
 * The test fails if anything is left in `faults`, which collects console errors, uncaught errors, and requests for
 * anything but the page and `mayRequest`.
 */
export async function openPlayground({
  args = "",
  files = {},
  served,
  sandbox,
  mayRequest,
  init,
  course,
  ...device
} = {}) {
  const { viewport = LAPTOP, hasTouch = false, colorScheme = "light", reducedMotion = "no-preference" } = device;
  const folder = new Folder(files);
  const pageUrl = served ? (await servePlayground(folder, `--no-open ${args}`)).url : writePlayground(folder, args);
  const url = sandbox ? new URL("course.html", pageUrl).href : pageUrl;
  const frame = `<iframe src="playground.html" sandbox="${sandbox}" width="100%" height="700"></iframe>`;
  if (sandbox) folder.write("course.html", frame);

  const context = await contextFor(hasTouch);
  const kept = context.pages()[0] ?? (await context.newPage());
  const faults = [];
  const listeners = Object.entries({
    console: (message) => message.type() === "error" && faults.push(`console: ${message.text()}`),
    weberror: (event) => faults.push(`uncaught: ${event.error().name}: ${event.error().stack}`),
    request(request) {
      const address = request.url().split("#")[0];
      const isAllowed = [url, pageUrl, mayRequest].includes(address) || /^(blob|data):/.test(address);
      if (!isAllowed) faults.push(`request: ${address}`);
    },
  });
  for (const [event, listener] of listeners) context.on(event, listener);
  onTestFinished(async () => {
    for (const [event, listener] of listeners) context.off(event, listener);
    await resetContext(context, kept, folder);
    expect(faults).toEqual([]);
  });

  async function load(tab) {
    await tab.setViewportSize(viewport);
    await tab.emulateMedia({ colorScheme, reducedMotion });
    await tab.goto(url);
    if (!course) await leaveCourse(tab.frames().at(-1));
    return tab;
  }
  // A tab cannot be rid of its `init`, so such a test gets a tab of its own.
  const page = init ? await context.newPage() : kept;
  if (init) await page.addInitScript(init);
  return { page: await load(page), openTab: async () => load(await context.newPage()), folder, faults };
}

export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

/** Fails on whatever axe finds serious or critical in the page as it stands, by these rules or by all of them. */
export async function expectAccessible(page, rules) {
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  const options = { resultTypes: ["violations"], preload: false, ...(rules && { runOnly: rules }) };
  const violations = await page.evaluate(async (given) => (await globalThis.axe.run(given)).violations, options);
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`));
  expect(serious).toEqual([]);
}
