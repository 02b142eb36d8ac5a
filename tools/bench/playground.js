// The playground's figures, from file:// in headless Chromium. Each time is taken in the page, by its own clock.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MOST_PAGE_BYTES } from "../build-page.js";
import { CHROMIUM, launchChromium, writePage } from "../open-page.js";
import { figure, ratio } from "./figures.js";
import { filler } from "./listings.js";
import { lastOutput, median, race, scratch, scratchFile, tinybasic } from "./measure.js";

const PAGE = path.join(scratch, "page.html");
const ROUNDS = 5;
const KERNELS = ["primes", "sieve"];
const FLOOD_MS = { settling: 5000, measured: 10_000 };

const RUN = ".shell-controls .primary";
const STOP = '.shell-controls [title^="Stop"]';
const OUTPUT = ".screen-log";
const RUNNING = ".shell-state:not(:empty)";
const IDLE = ".shell-state:empty";

/** Runs in the page, before its own script. */
function installProbes() {
  globalThis.timeOf = (selector, text = "") =>
    new Promise((resolve) => {
      const observer = new MutationObserver(look);
      function look() {
        if (!document.querySelector(selector)?.textContent.includes(text)) return;
        observer.disconnect();
        resolve(performance.now());
      }
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
      look();
    });
  // An event's stamp is from before it waited for a busy page.
  for (const type of ["keydown", "pointerdown"]) {
    addEventListener(type, ({ timeStamp }) => Object.assign(globalThis, { actedAt: timeStamp }), { capture: true });
  }
}

/** Calls `use` with a new tab that has nothing stored or cached, and returns its result. */
async function inTab(browser, url, use) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.addInitScript(installProbes);
  await page.goto(url);
  const result = await use(page);
  await page.close();
  return result;
}

async function medianOf(measure) {
  const values = [];
  for (let round = 0; round < ROUNDS; round++) values.push(await measure());
  return median(values);
}

/** The milliseconds from a key or a click until an element appears. */
async function reaction(page, act, selector) {
  const waiting = await page.evaluateHandle((wanted) => ({ seen: timeOf(wanted) }), selector);
  await act();
  return waiting.evaluate(async ({ seen }) => (await seen) - actedAt);
}

async function opening(browser) {
  const url = writePage(PAGE);
  figure("The playground's file", fs.statSync(PAGE).size / 1e6, "MB", { most: MOST_PAGE_BYTES / 1e6 });
  const runAtOnce = async ([run, output]) => {
    await timeOf(".cm-content", "PRINT");
    document.querySelector(run).click();
    return timeOf(output, "KEEP OUT");
  };
  const time = await medianOf(() => inTab(browser, url, (page) => page.evaluate(runAtOnce, [RUN, OUTPUT])));
  figure("From opening it to a first run's output", time / 1000, "s", { most: 1 });
}

async function kernels(browser) {
  for (const name of KERNELS) {
    const file = path.join(import.meta.dirname, "kernels", `${name}.bas`);
    const [command] = race([tinybasic("run", file)], ROUNDS);
    const answer = lastOutput().trim();
    const url = writePage(PAGE, file);
    const runOnce = async (page) => {
      await page.click(RUN);
      return page.evaluate(async (wanted) => (await timeOf(...wanted)) - actedAt, [OUTPUT, answer]);
    };
    const seconds = (await medianOf(() => inTab(browser, url, runOnce))) / 1000;
    ratio(`The kernel ${name} in the page, against the command`, [{ seconds }, command], 1.5);
  }
}

async function typing(browser) {
  const time = await inTab(browser, writePage(PAGE, scratchFile("long.bas", filler(2000))), async (page) => {
    const [faulty, sound] = [".shell-count.error", ".shell-count:is(.warning, .note)"];
    await page.waitForSelector(sound);
    await page.click(".cm-line");
    await page.keyboard.press("End");
    return medianOf(async () => {
      const taken = await reaction(page, () => page.keyboard.press("+"), faulty);
      await reaction(page, () => page.keyboard.press("Backspace"), sound);
      return taken;
    });
  });
  figure("From a key to fresh diagnostics, in 2,000 lines", time, "ms", { most: 200 });
}

/** The resident memory of the processes that hold pages and their workers, in MB. */
async function memoryOf(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  const kibibytes = execFileSync("ps", ["-o", "rss=", "-p", ids.join()], { encoding: "utf8" }).match(/\d+/g);
  return (kibibytes.reduce((sum, each) => sum + Number(each), 0) * 1024) / 1e6;
}

async function flooding(browser) {
  const url = writePage(PAGE, scratchFile("flood.bas", '10 LET N=N+1: PRINT "line ";N: GOTO 10\n'));
  await inTab(browser, url, async (page) => {
    const stop = () => reaction(page, () => page.click(STOP), IDLE);
    const start = () => reaction(page, () => page.click(RUN), RUNNING);
    await start();
    const early = await sleep(FLOOD_MS.settling).then(() => memoryOf(browser));
    const late = await sleep(FLOOD_MS.measured).then(() => memoryOf(browser));
    await stop();
    const time = await medianOf(async () => {
      await start();
      await sleep(1000);
      return stop();
    });
    figure("Stop, during an endless PRINT loop", time, "ms", { most: 200 });
    const name = `Its memory, ${FLOOD_MS.measured / 1000} s apart (${early.toFixed(0)} MB, ${late.toFixed(0)} MB)`;
    figure(name, late / early, "times", { most: 1.2 });
  });
}

export async function playground() {
  if (!CHROMIUM) return console.log("chromium is not installed, so the playground is skipped");
  const browser = await launchChromium();
  try {
    for (const part of [opening, kernels, typing, flooding]) await part(browser);
    console.log(`Chromium ${browser.version()}, at a load average of ${os.loadavg()[0].toFixed(1)}`);
  } finally {
    await browser.close();
  }
}
