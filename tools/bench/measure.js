// Times whole processes, as a user would meet them.
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "tinybasic-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

const COMMAND = path.join(import.meta.dirname, "../../dist/tinybasic.cjs");
const OUTPUT = path.join(scratch, "output");

/** NODE_ variables are left out, since some, such as NODE_EXTRA_CA_CERTS, slow every start of Node and so flatter a ratio. */
export const nodeSettings = Object.entries(process.env).filter(([name]) => name.startsWith("NODE_"));
const env = { ...process.env, ...Object.fromEntries(nodeSettings.map(([name]) => [name, undefined])) };

export const tinybasic = (...args) => [process.execPath, COMMAND, ...args];

/** Starts a command that is talked to over its pipes. */
export const start = ([program, ...args]) => spawn(program, args, { env, stdio: ["pipe", "pipe", "inherit"] });

/** Whether a program is installed. If it is not, a message says so. */
export function isInstalled(program) {
  const { error } = spawnSync(program, ["--version"], { stdio: "ignore" });
  if (error) console.log(`${program} is not installed, so it is skipped`);
  return !error;
}

export function scratchFile(name, text) {
  const file = path.join(scratch, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
  return file;
}

export function runOnce([program, ...args], expectedStatus = 0, mostSeconds = undefined) {
  const output = fs.openSync(OUTPUT, "w");
  const start = performance.now();
  const { status, stderr, error } = spawnSync(program, args, {
    env,
    stdio: ["ignore", output, "pipe"],
    encoding: "utf8",
    maxBuffer: Infinity,
    timeout: mostSeconds && mostSeconds * 1000,
  });
  const seconds = (performance.now() - start) / 1000;
  fs.closeSync(output);
  if (status !== expectedStatus) throw new Error(`${program} ${args.join(" ")} failed: ${error ?? stderr}`);
  return { seconds };
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** For each command, its median wall-clock seconds and a digest of its output. They take turns, to share any noise. */
export function race(commands, rounds, expectedStatus = 0) {
  const results = commands.map(() => ({ times: [], digest: "" }));
  for (let round = 0; round < rounds; round++) {
    for (const [index, command] of commands.entries()) {
      results[index].times.push(runOnce(command, expectedStatus).seconds);
      results[index].digest = createHash("sha1").update(fs.readFileSync(OUTPUT)).digest("hex");
    }
  }
  return results.map(({ times, digest }) => ({ seconds: median(times), digest }));
}

/** The seconds that a `tinybasic` command takes, and the sum of its own peak resident memory and its children's, in MB. */
export function timeAndMemory([node, ...args], expectedStatus = 0) {
  const peaks = fs.mkdtempSync(path.join(scratch, "peaks-"));
  // Linux passes a parent's maxRSS on to its child, so the kernel's own figure for the process is preferred.
  // A child inherits the probe. It ends by being killed, so it notes its peak whenever it has an answer to send.
  const probe = scratchFile(
    "probe.cjs",
    `const fs = require("node:fs");
     function notePeak() {
       const status = fs.existsSync("/proc/self/status") ? fs.readFileSync("/proc/self/status", "utf8") : "";
       const kibibytes = /VmHWM:\\s*(\\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS;
       fs.writeFileSync(${JSON.stringify(peaks + path.sep)} + process.pid, String(kibibytes));
     }
     process.on("exit", notePeak);
     const send = process.send?.bind(process);
     if (send) process.send = (...message) => (notePeak(), send(...message));`,
  );
  const { seconds } = runOnce([node, "--require", probe, ...args], expectedStatus);
  const each = fs.readdirSync(peaks).map((name) => Number(fs.readFileSync(path.join(peaks, name), "utf8")));
  return { seconds, memory: (each.reduce((sum, kibibytes) => sum + kibibytes) * 1024) / 1e6, processes: each.length };
}

export const peakMemory = (command) => timeAndMemory(command).memory;

export const lastOutput = () => fs.readFileSync(OUTPUT, "utf8");

export function outputOf(command) {
  runOnce(command);
  return lastOutput();
}
