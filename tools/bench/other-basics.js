// The kernels, against other BASICs. A translation knows only the forms that the kernels use.
import fs from "node:fs";
import { createRequire } from "node:module";
import { figure, geometricMean, row } from "./figures.js";
import { CLASSIC, kernelFile, WHOLE, wordsIn } from "./kernels.js";
import { isInstalled, lastOutput, race, runOnce, scratchFile, tinybasic } from "./measure.js";

/** The sizes at which wwwBASIC takes a few seconds. Each replaces the text that differs from it only in its last number. */
const FOR_WWWBASIC = {
  primes: ["R=150"],
  gcd: ["L=1500"],
  dispatch: ["J<1000"],
  sieve: ["R=1 TO 60"],
  strings: ["N=1 TO 100000"],
  printing: ["A=1 TO 200"],
  life: ["G=1 TO 1000"],
  matrix: ["R=1 TO 60"],
  scan: ["R=1 TO 2000"],
  queens: ["K=1 TO 2"],
  recursion: ["PATHS(10", "TAK(26"],
  calls: ["T = 1 TO 4000000"],
  words: ["R=1 TO 1000"],
  mandelbrot: [],
  bubble: [],
  factors: [],
  walk: ["W = 1 TO 30000"],
  tree: ["TREES = 100"],
  orbits: ["K = 1 TO 200000"],
  heat: ["TICK = 1 TO 1500"],
  gauss: ["R = 1 TO 2000"],
  integral: ["N = 3000000"],
};

/** The same for PC-BASIC, which runs only kernels that have numbered lines and no blocks. */
const FOR_PCBASIC = {
  gcd: ["L=25"],
  sieve: ["L=3000", "R=1 TO 1"],
  strings: ["N=1 TO 200"],
  bubble: ["N = 100", "R = 1 TO 1"],
  factors: ["K = 2 TO 500"],
  walk: ["W = 1 TO 10"],
  gauss: ["N = 20", "R = 1 TO 1"],
  integral: ["N = 3000"],
};

/** A peer that misreads a kernel may never end. */
const PATIENCE_SECONDS = 120;

function resize(source, size) {
  const pattern = new RegExp(`\\b${size.replace(/\W/g, "\\$&").replace(/\d+$/, "\\d+")}`);
  if (!pattern.test(source)) throw new Error(`nothing in the kernel is like ${size}`);
  return source.replace(pattern, size);
}

/** `GOTO base+index*stride` becomes a list of the lines at that stride. */
function computedJump(base, index, stride, lineNumbers) {
  const targets = [];
  for (let line = Number(base); lineNumbers.has(line); line += Number(stride)) targets.push(line);
  return `ON ${index}+1 GOTO ${targets}`;
}

/** The translation has no computed jump, and its quotients are whole. */
function toCommonBasic(source) {
  const lineNumbers = new Set(source.match(/^\d+/gm).map(Number));
  return source
    .replace(/GOTO (\d+)\+(.+)\*(\d+)$/gm, (_, base, index, stride) => computedJump(base, index, stride, lineNumbers))
    .replace(/\b\w+\/\w+/g, "INT($&)");
}

/** The source is already in common BASIC. */
function toYabasic(source) {
  return source.replace(/IF (.+) THEN /g, "IF ($1) ").replace(/^\d+ PRINT .*/gm, (line) => line.replaceAll(";", ","));
}

/** The peer runs once. A kernel that it cannot run, or on which it prints something else, is left out. */
function against(peer, sizes, commandFor, leastInMean = 1) {
  console.log(`Against ${peer}, both sides run each kernel at the same size, and start-up is included.`);
  row("kernel", "tinybasic s", `${peer} s`, "times");
  const speeds = Object.entries(sizes).flatMap(([name, size]) => {
    const source = size.reduce(resize, fs.readFileSync(kernelFile(`${name}.bas`), "utf8"));
    const [ours] = race([tinybasic("run", scratchFile(`${name}.bas`, source))], 3);
    const expected = wordsIn(lastOutput());
    let theirs;
    try {
      theirs = runOnce(commandFor(WHOLE.includes(name) ? toCommonBasic(source) : source), 0, PATIENCE_SECONDS);
    } catch {
      row(name, ours.seconds.toFixed(3), "fails");
      return [];
    }
    const speed = wordsIn(lastOutput()) === expected ? theirs.seconds / ours.seconds : undefined;
    row(name, ours.seconds.toFixed(3), theirs.seconds.toFixed(3), speed?.toFixed(1) ?? "disagrees");
    return speed ?? [];
  });
  if (speeds.length === 0) throw new Error(`${peer} agrees on no kernel`);
  const mean = geometricMean(speeds);
  figure(`Speed against ${peer}, geometric mean of ${speeds.length}`, mean, "times", { least: leastInMean });
  figure(`Speed against ${peer}, worst kernel`, Math.min(...speeds), "times", { least: 1 });
}

export function wwwbasic() {
  const library = JSON.stringify(createRequire(import.meta.url).resolve("wwwbasic"));
  against("wwwBASIC", FOR_WWWBASIC, (source) => [
    process.execPath,
    scratchFile("peer.cjs", `require(${library}).Basic(${JSON.stringify(source)});`),
  ]);
}

export function pcbasic() {
  const flags = ["--interface=none", "--output=STDIO", "--quit"];
  const commandFor = (source) => ["pcbasic", scratchFile("PEER.BAS", source), ...flags];
  if (isInstalled("pcbasic")) against("PC-BASIC", FOR_PCBASIC, commandFor);
}

export function yabasic() {
  const fullSizes = Object.fromEntries(CLASSIC.map((name) => [name, []]));
  const commandFor = (source) => ["yabasic", scratchFile("peer.yab", toYabasic(source))];
  if (isInstalled("yabasic")) against("yabasic", fullSizes, commandFor, 20);
}
