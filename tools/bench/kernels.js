// The kernels, against their twins in C and against each other.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { figure, geometricMean, ratio, row } from "./figures.js";
import { isInstalled, outputOf, peakMemory, race, scratch, tinybasic } from "./measure.js";

/** These kernels use only what yabasic also has. */
export const CLASSIC = ["primes", "gcd", "dispatch", "sieve", "strings", "printing"];
/** These are in the standard dialect. */
export const WHOLE = [...CLASSIC, "life", "matrix", "scan", "queens", "recursion", "calls", "words"];
/** These are in qbasic. The first five have only SINGLEs, and the rest work in DOUBLEs. */
const FRACTIONS = ["mandelbrot", "bubble", "factors", "walk", "tree", "orbits", "heat", "gauss", "integral"];
/** These give the same answer in both dialects, since a SINGLE holds each of their numbers exactly. */
const IN_BOTH = ["sieve", "life", "matrix", "queens", "bubble", "factors"];

export const kernelFile = (name) => path.join(import.meta.dirname, "kernels", name);
const own = (name, ...flags) => tinybasic("run", kernelFile(`${name}.bas`), ...flags);

/** BASICs differ in the spaces round numbers, and wwwBASIC adds a last line of its own. */
export const wordsIn = (output) => output.replace("BASIC END", "").replace(/\s+/g, "");

function againstC(name, hasC) {
  const twin = path.join(scratch, name);
  if (hasC) execFileSync("cc", ["-O2", "-o", twin, kernelFile(`${name}.c`), "-lm"]);
  const [ours, c] = race([own(name), ...(hasC ? [[twin]] : [])], 3);
  if (c && c.digest !== ours.digest) throw new Error(`the output of ${name} differs from its twin's`);
  const [times, memory] = [c && ours.seconds / c.seconds, peakMemory(own(name))];
  row(name, ours.seconds.toFixed(3), c?.seconds.toFixed(3) ?? "-", times?.toFixed(1) ?? "-", memory.toFixed(0));
  return { name, times, memory };
}

function summarise(kind, results, mostInMean) {
  // The time of `printing` is mostly that of writing, on both sides, which would flatter the mean.
  const counted = results.filter(({ name }) => name !== "printing").map(({ times }) => times);
  const [worst] = results.toSorted((a, b) => b.times - a.times);
  figure(`${kind} against C, geometric mean of ${counted.length}`, geometricMean(counted), "times", {
    most: mostInMean,
  });
  figure(`${kind} against C, the worst, ${worst.name}`, worst.times, "times", { most: 10 });
}

export function kernels() {
  const hasC = isInstalled("cc");
  row("kernel", "tinybasic s", "C s", "times", "peak MB");
  const [whole, fractions] = [WHOLE, FRACTIONS].map((names) => names.map((name) => againstC(name, hasC)));
  if (hasC) {
    summarise("Whole-number kernels", whole, 4.5);
    summarise("Kernels with fractions", fractions, 4);
  }
  const peaks = [...whole, ...fractions].map(({ memory }) => memory);
  figure("Peak memory on the kernels", Math.max(...peaks), "MB", { most: 100 });
}

export function singles() {
  for (const name of IN_BOTH) {
    const commands = ["qbasic", "standard"].map((dialect) => own(name, "--dialect", dialect));
    const [withSingles, withWholes] = commands.map((command) => wordsIn(outputOf(command)));
    if (withSingles !== withWholes) throw new Error(`the output of ${name} differs between the dialects`);
    ratio(`${name} with default SINGLEs against the same in standard`, race(commands, 3), 2);
  }
}

export function calls() {
  const results = race([own("by-function"), own("by-gosub")], 5);
  if (results[0].digest !== results[1].digest) throw new Error("the FUNCTION and the GOSUB give different results");
  ratio("A FUNCTION against the same work by GOSUB", results, 1.3);
}
