// Usage: npm run fuzz -- [--seconds 60] [--inputs N] [--workers 1] [--seed 1] [--differential]
// With --differential, the inputs are the differential test's programs, one for each seed from --seed on.
// The inputs are tried in workers with bounded heaps, so that a hang or runaway memory is caught like any exception.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";

const HANG_SECONDS = 20;
const PROGRESS_SECONDS = 60;
const LIMITS = { maxOldGenerationSizeMb: 1000, maxYoungGenerationSizeMb: 192, stackSizeMb: 1 };
const MOST_INPUTS = 2_000_000_000;
/** What a worker's `position` holds while it has no input. */
const IDLE = -1;

const sharedCounts = (length) => new Int32Array(new SharedArrayBuffer(4 * length));

/** Takes the next input that no worker has had, until the run is over. */
async function work({ bundle, seed, inputs, deadline, next, tried, taken, position }) {
  const { KINDS, makeInput, tryInput } = await import(bundle);
  while (Date.now() < deadline) {
    const index = Atomics.add(next, 0, 1);
    if (index >= inputs) break;
    Atomics.store(position, 0, index);
    const input = makeInput(seed, index);
    const kind = KINDS.indexOf(input.kind);
    Atomics.add(tried, kind, 1);
    const wasTaken = await tryInput(input).catch((thrown) =>
      parentPort.postMessage([index, thrown?.stack ?? JSON.stringify(thrown)]),
    );
    if (wasTaken) Atomics.add(taken, kind, 1);
  }
  Atomics.store(position, 0, IDLE);
}

/** Runs a worker, and gives whether an input stopped it before the run was over. */
function watchWorker(job, fail) {
  const position = sharedCounts(1).fill(IDLE);
  const worker = new Worker(import.meta.filename, { workerData: { ...job, position }, resourceLimits: LIMITS });
  let why = "the worker ended";
  let lastSeen = IDLE;
  const watchdog = setInterval(() => {
    const index = Atomics.load(position, 0);
    if (index !== IDLE && index === lastSeen) {
      why = `no end after ${HANG_SECONDS} seconds`;
      worker.terminate();
    }
    lastSeen = index;
  }, HANG_SECONDS * 1000);
  return new Promise((resolve, reject) => {
    worker.on("message", ([index, stack]) => fail(index, stack));
    worker.on("error", (thrown) => {
      if (position[0] === IDLE) reject(thrown);
      why = thrown.message;
    });
    worker.on("exit", () => {
      clearInterval(watchdog);
      if (position[0] !== IDLE) fail(position[0], why);
      resolve(position[0] !== IDLE);
    });
  });
}

/** With both `--seconds` and `--inputs`, the run ends at whichever comes first. */
function readOptions() {
  const text = { type: "string" };
  const { values } = parseArgs({
    options: { seconds: text, inputs: text, workers: text, seed: text, differential: { type: "boolean" } },
  });
  const wholeNumber = (name, least, most, usual) => {
    const value = Number(values[name] ?? usual);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new Error(`--${name} takes a whole number from ${least} to ${most}`);
  };
  const seconds = Number(values.seconds ?? (values.inputs === undefined ? 60 : Infinity));
  if (!(seconds > 0)) throw new Error("--seconds takes a number above 0");
  return {
    seconds,
    isDifferential: values.differential === true,
    inputs: wholeNumber("inputs", 1, MOST_INPUTS, MOST_INPUTS),
    workers: wholeNumber("workers", 1, 256, 1),
    // A seed and an input's index must fit in one exact number.
    seed: wholeNumber("seed", 0, 2 ** 21 - 1, 1),
  };
}

/** Each run has a bundle of its own. It lies under node_modules, so that it can import from there. */
async function makeBundle(entryPoint) {
  const { build } = await import("esbuild");
  fs.mkdirSync("node_modules/.cache", { recursive: true });
  const folder = fs.mkdtempSync("node_modules/.cache/fuzz-");
  process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  const outfile = path.resolve(folder, "fuzz.mjs");
  await build({
    entryPoints: [entryPoint],
    outfile,
    bundle: true,
    external: ["yaml"],
    format: "esm",
    platform: "node",
  });
  return pathToFileURL(outfile).href;
}

async function supervise() {
  const { seconds, inputs, workers, seed, isDifferential } = readOptions();
  const bundle = await makeBundle(`tests/support/${isDifferential ? "differential" : "fuzz"}.ts`);
  const { KINDS, makeInput } = await import(bundle);
  const [next, tried, taken] = [1, KINDS.length, KINDS.length].map(sharedCounts);
  const job = { bundle, seed, inputs, deadline: Date.now() + seconds * 1000, next, tried, taken };

  let failures = 0;
  const fail = (index, why) => {
    failures++;
    console.log(`Input ${index} failed: ${why}\n${JSON.stringify(makeInput(seed, index))}\n`);
  };
  const summary = () => {
    const count = tried.reduce((sum, each) => sum + each);
    const { user, system } = process.cpuUsage();
    const pace = Math.round((count * 1e6) / (user + system));
    return `${count} inputs with seed ${seed}, ${failures} failed (${pace} for each second of CPU)`;
  };
  const finish = (status) => {
    const rowAt = (index) => ({ tried: tried[index], [isDifferential ? "hot" : "taken"]: taken[index] });
    console.table(Object.fromEntries(KINDS.map((kind, index) => [kind, rowAt(index)])));
    console.log(summary());
    process.exitCode = status;
  };
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.on(signal, () => {
      finish(1);
      process.exit();
    });
  }
  setInterval(() => console.error(`So far: ${summary()}`), PROGRESS_SECONDS * 1000).unref();

  const keepWorking = async () => {
    while (await watchWorker(job, fail));
  };
  await Promise.all(Array.from({ length: workers }, keepWorking));
  finish(failures > 0 ? 1 : 0);
}

await (isMainThread ? supervise() : work(workerData));
