// The benchmark. `npm run bench -- kernels scale` runs only those parts.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { buildSync } from "esbuild";
import { zipSync } from "fflate";
import { figure, ratio } from "./figures.js";
import { calls, kernels, singles } from "./kernels.js";
import { AWKWARD, filler, hotLoop } from "./listings.js";
import { lsp } from "./lsp.js";
import {
  lastOutput,
  nodeSettings,
  peakMemory,
  race,
  scratch,
  scratchFile,
  timeAndMemory,
  tinybasic,
} from "./measure.js";
import { pcbasic, wwwbasic, yabasic } from "./other-basics.js";
import { playground } from "./playground.js";
import { translate } from "./translate.js";

const compare = (name, commands, rounds, most) => ratio(name, race(commands, rounds), most);

function startup() {
  const commands = [
    tinybasic("run", scratchFile("one.bas", "PRINT 1\n")),
    [process.execPath, scratchFile("empty.cjs", "")],
  ];
  compare("Start-up against a bare node", commands, 41, 2.2);
  if (nodeSettings.length === 0) return;
  const withSettings = commands.map((command) => [
    "env",
    ...nodeSettings.map((setting) => setting.join("=")),
    ...command,
  ]);
  compare(`The same with ${nodeSettings.map(([name]) => name).join(" and ")} set`, withSettings, 41, 2.2);
}

function scale() {
  const [large, small] = [100_000, 10_000].map((count) => scratchFile(`${count}.bas`, filler(count)));
  // Loading is timed by a run that ends at its first line.
  const [largeToLoad, smallToLoad] = [large, small].map((file) =>
    scratchFile(`end-${path.basename(file)}`, `1 END\n${fs.readFileSync(file)}`),
  );
  for (const [name, commands] of [
    ["Loading", [tinybasic("run", largeToLoad), tinybasic("run", smallToLoad)]],
    ["Loading and running", [tinybasic("run", large), tinybasic("run", small)]],
    ["Renumbering", [tinybasic("renumber", large), tinybasic("renumber", small)]],
  ]) {
    compare(`${name} 100,000 lines against 10,000`, commands, 3, 12);
    figure(`${name} 100,000 lines, peak memory`, peakMemory(commands[0]), "MB", { most: 500 });
  }
  const loops = [hotLoop(5000), hotLoop(0), hotLoop(5000, 1), hotLoop(0, 1)].map((text, index) =>
    tinybasic("run", scratchFile(`loop${index}.bas`, text)),
  );
  const [inside, alone, insideOnce, aloneOnce] = race(loops, 9);
  ratio("A hot loop inside 5,000 lines against the loop alone", [inside, alone], 1.5);
  const net = (inside.seconds - insideOnce.seconds) / (alone.seconds - aloneOnce.seconds);
  figure("The same, each less a run in which the loop goes round once", net, "times", { most: 1.5 });
}

function awkward() {
  const engine = path.join(scratch, "engine.cjs");
  const entryPoints = [path.join(import.meta.dirname, "engine.js")];
  buildSync({ entryPoints, outfile: engine, bundle: true, platform: "node" });
  for (const [name, text] of Object.entries(AWKWARD)) {
    // The short runs vary most.
    for (const [steps, runs] of [
      [1e6, 9],
      [3e7, 3],
    ]) {
      const command = [process.execPath, engine, scratchFile("awkward.bas", text), String(steps)];
      compare(
        `${steps / 1e6} million steps of ${name} against plain code`,
        [command, [...command, "plain"]],
        runs,
        1.5,
      );
    }
  }
}

function grading() {
  const [{ seconds }] = race([tinybasic("grade", "reeborg", "--classic", "--trails", "10000", "--seed", "1")], 3);
  figure("Grading 10,000 trails", seconds, "s", { most: 10 });
}

const ENDLESS = ["DO\nTURN_LEFT\nLOOP\n", "10 GOTO 10\n"];

/** Marks a class on `trail`, from Moodle's .zip and with feedback. Every tenth student hands in an endless loop. */
function markClass(size) {
  const solution = fs.readFileSync(path.join(import.meta.dirname, "../../programs/reeborg.bas"), "utf8");
  const files = {};
  for (let student = 0; student < size; student++) {
    const program = student % 10 === 0 ? ENDLESS[(student / 10) % ENDLESS.length] : solution;
    const folder = `Student ${student}_${4000 + student}_assignsubmission_file`;
    files[`${folder}/trail.bas`] = Buffer.from(`REM Student ${student}\n${program}`);
  }
  const zip = scratchFile(`class${size}.zip`, zipSync(files));
  const pages = path.join(scratch, `pages${size}`);
  const result = timeAndMemory(
    tinybasic("grade", zip, "--exercise", "trail", "--format", "json", "--feedback", pages),
    1,
  );
  const full = JSON.parse(lastOutput()).filter(({ marks, outOf }) => marks === outOf).length;
  if (full !== size - size / 10) throw new Error(`${full} of ${size} students got full marks`);
  return result;
}

let usualClass;

function classroom() {
  usualClass = markClass(200);
  figure("Marking 200 students", usualClass.seconds, "s", { most: 30 });
  figure(`The same, peak memory of all ${usualClass.processes} processes`, usualClass.memory, "MB", { most: 1000 });
}

function school() {
  usualClass ??= markClass(200);
  const large = markClass(2000);
  ratio("Marking 2,000 students against 200", [large, usualClass], 12);
  figure(`The same, peak memory (${large.memory.toFixed(0)} MB)`, large.memory / usualClass.memory, "times", {
    most: 1.5,
  });
}

const PARTS = {
  kernels,
  singles,
  calls,
  pcbasic,
  wwwbasic,
  yabasic,
  startup,
  scale,
  translate,
  awkward,
  grading,
  classroom,
  school,
  playground,
  lsp,
};
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = wanted.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) {
  console.error(`${unknown} is not a part of the benchmark; choose from ${Object.keys(PARTS).join(", ")}`);
  process.exit(2);
}
console.log(`Node ${process.version} on ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}\n`);
for (const name of wanted) await PARTS[name]();
