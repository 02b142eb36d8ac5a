// Times whole processes, as a user would meet them.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "tinybasic-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

const COMMAND = path.join(import.meta.dirname, "../../dist/tinybasic.cjs");
const OUTPUT = path.join(scratch, "output");

/** Left out of what is timed: some, such as NODE_EXTRA_CA_CERTS, slow every start of Node and so flatter a ratio. */
export const nodeSettings = Object.entries(process.env).filter(([name]) => name.startsWith("NODE_"));
const env = { ...process.env, ...Object.fromEntries(nodeSettings.map(([name]) => [name, undefined])) };

export const tinybasic = (...args) => [process.execPath, COMMAND, ...args];

export const isInstalled = (program) => !spawnSync(program, ["--version"], { stdio: "ignore" }).error;

export function scratchFile(name, text) {
  const file = path.join(scratch, name);
  fs.writeFileSync(file, text);
  return file;
}

function runOnce([program, ...args]) {
  const output = fs.openSync(OUTPUT, "w");
  const start = performance.now();
  const { status, stderr, error } = spawnSync(program, args, {
    env,
    stdio: ["ignore", output, "pipe"],
    encoding: "utf8",
  });
  const seconds = (performance.now() - start) / 1000;
  fs.closeSync(output);
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${error ?? stderr}`);
  return { seconds, stderr };
}

/** For each command, its median wall-clock seconds and a digest of its output. They take turns, to share any noise. */
export function race(commands, rounds) {
  const results = commands.map(() => ({ times: [], digest: "" }));
  for (let round = 0; round < rounds; round++) {
    for (const [index, command] of commands.entries()) {
      results[index].times.push(runOnce(command).seconds);
      results[index].digest = createHash("sha1").update(fs.readFileSync(OUTPUT)).digest("hex");
    }
  }
  return results.map(({ times, digest }) => ({ seconds: times.sort((a, b) => a - b)[rounds >> 1], digest }));
}

/** The peak resident memory of a `tinybasic` command, in MB. */
export function peakMemory([node, ...args]) {
  // Linux passes a parent's maxRSS on to its child, so the kernel's own figure for the process is preferred.
  const probe = scratchFile(
    "probe.cjs",
    `const fs = require("node:fs");
     process.on("exit", () => {
       const status = fs.existsSync("/proc/self/status") ? fs.readFileSync("/proc/self/status", "utf8") : "";
       fs.writeSync(2, "\\n" + (/VmHWM:\\s*(\\d+)/.exec(status)?.[1] ?? process.resourceUsage().maxRSS));
     });`,
  );
  const kibibytes = Number(
    runOnce([node, "--require", probe, ...args])
      .stderr.split("\n")
      .at(-1),
  );
  return (kibibytes * 1024) / 1e6;
}
