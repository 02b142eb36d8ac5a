import { isWithin } from "../../text/bounds.js";
import { type Diagnostic, diagnose } from "../../text/diagnostic.js";
import { LIMITS } from "../../text/limits.js";
import { loneLine, type SourceLine, splitLines } from "../../text/source.js";
import { didYouMean } from "../../text/spelling.js";
import { counted, listed, quoted, withCommas } from "../../text/wording.js";
import * as W from "../world.js";

const CORNER = String.raw`\(\s*(?<x>\d+)\s*,\s*(?<y>\d+)\s*\)\s*(?:;\s*)?`;
const DIRECTION = `(?<word>${W.HEADINGS.map((heading) => W.COMPASS[heading].name).join("|")})`;

const form = (values: string, example: string) => ({ pattern: new RegExp(`^${values};?$`, "i"), example });

/** What may follow each keyword and its colon. */
const FORMS = {
  Dimension: form(CORNER, "(5, 5)"),
  Wall: form(CORNER + DIRECTION, "(3, 2); west"),
  Beeper: form(String.raw`${CORNER}(?<word>\d+)`, "(6, 3); 2"),
  Karel: form(CORNER + DIRECTION, "(3, 4); east"),
  BeeperBag: form(String.raw`(?<word>\d+|infinit[ye])`, "7"),
  Speed: form(".*", "0.5"),
  Color: form(".*", "(1, 1); red"),
};
type Keyword = keyof typeof FORMS;
const KEYWORDS = Object.keys(FORMS) as Keyword[];

/** One line of the file. `word` is what follows any corner. */
interface Entry extends W.Point {
  readonly keyword: Keyword;
  readonly word: string;
  readonly line: SourceLine;
  /** Where its values start. */
  readonly at: number;
}

function fail({ line, at }: Pick<Entry, "line" | "at">, message: string): never {
  throw new W.WorldError(diagnose("error", "world", line, at, message));
}

function readEntry(line: SourceLine): Entry {
  const [head = "", indent = "", name = "", colon] = /^(\s*)([^\s:]*)\s*(:\s*)?/.exec(line.text) ?? [];
  const keyword = KEYWORDS.find((known) => known.toLowerCase() === name.toLowerCase());
  if (!keyword) {
    const hint = didYouMean(name, KEYWORDS) || `; those are ${listed(KEYWORDS)}`;
    fail({ line, at: indent.length }, `${quoted(name)} is not a part of a Karel world${hint}`);
  }
  const at = head.length;
  const match = colon && FORMS[keyword].pattern.exec(line.text.slice(at).trimEnd());
  if (!match) fail({ line, at }, `expected a line such as "${keyword}: ${FORMS[keyword].example}"`);
  const { x, y, word = "" } = match.groups ?? {};
  return { keyword, x: Number(x), y: Number(y), word, line, at };
}

/** Adds to `remarks`. A line that has no colon is skipped, as Karel skips it, but with a warning. */
function readEntries(text: string, file: string, remarks: Diagnostic[]): Entry[] {
  const lines = splitLines(text, file, LIMITS.lines + 1);
  const excess = lines[LIMITS.lines];
  if (excess) fail({ line: excess, at: 0 }, `the file has more lines than the limit of ${withCommas(LIMITS.lines)}`);
  const filled = lines.filter((line) => !/^\s*(?:#|$)/.test(line.text));
  const entries = filled.filter((line) => line.text.includes(":")).map(readEntry);
  const [skipped, ...others] = filled.filter((line) => !line.text.includes(":"));
  const more = others.length > 0 ? `, with ${counted(others.length, "other such line")}` : "";
  if (skipped)
    remarks.push(diagnose("warning", "world", skipped, 0, `this line has no colon, so it is skipped${more}`));
  const colour = entries.find(({ keyword }) => keyword === "Color");
  if (colour) remarks.push(diagnose("note", "world", colour.line, colour.at, "the colours of corners are ignored"));
  return entries;
}

/** Finds the entry of a keyword that may be given only once. */
function only(entries: readonly Entry[], keyword: Keyword): Entry | undefined {
  const [first, second] = entries.filter((entry) => entry.keyword === keyword);
  return second ? fail(second, `${keyword} is given twice`) : first;
}

const headingOf = ({ word }: Entry): W.Heading => word.charAt(0).toUpperCase() as W.Heading;

function checkedCount(entry: Entry, count: number): number {
  return isWithin(count, W.BEEPER_COUNTS) ? count : fail(entry, W.COUNT_OUT_OF_BOUNDS);
}

function build(entries: readonly Entry[], size: W.Size): W.World {
  const { avenues, streets } = size;
  const walls = new Set<number>();
  const beepers = new Map<number, number>();
  for (const entry of entries) {
    if (["Wall", "Beeper", "Karel"].includes(entry.keyword) && !W.isInside(entry, size))
      fail(entry, W.describeOutside(entry, size));
    if (entry.keyword === "Wall") walls.add(W.edgeKey(entry, headingOf(entry)));
    if (entry.keyword === "Beeper" && Number(entry.word) > 0)
      beepers.set(W.keyOf(entry), checkedCount(entry, (beepers.get(W.keyOf(entry)) ?? 0) + Number(entry.word)));
  }
  const [karel, supply] = [only(entries, "Karel"), only(entries, "BeeperBag")];
  const pose = karel ? { x: karel.x, y: karel.y, heading: headingOf(karel) } : W.DEFAULT_ROBOT;
  const bag = !supply ? 0 : /^\d/.test(supply.word) ? checkedCount(supply, Number(supply.word)) : Infinity;
  return { avenues, streets, robot: { ...pose, bag }, walls, beepers };
}

/** Reads the end of a world of this size. Karel's pose and bag are judged only if it gives them. */
function goalFrom(entries: readonly Entry[], size: W.Size): W.Goal {
  const given = only(entries, "Dimension");
  if (given && (given.x !== size.avenues || given.y !== size.streets))
    fail(given, `a goal must be the size of its world, which is ${size.avenues} by ${size.streets}`);
  const { robot, beepers } = build(entries, size);
  const { bag, ...pose } = robot;
  return { robot: only(entries, "Karel") && (only(entries, "BeeperBag") ? robot : pose), beepers };
}

type Files = { read(path: string): string | undefined };

/** Reads a world of Stanford's Karel, and any `NAME_end.w` as its goal. Throws a WorldError. */
export function readKarelWorld(name: string, text: string, files: Files): W.WorldFile {
  const remarks: Diagnostic[] = [];
  const entries = readEntries(text, name, remarks);
  const lack = `a world needs its size, and this has no line such as "Dimension: ${FORMS.Dimension.example}"`;
  const size = only(entries, "Dimension") ?? fail({ line: entries[0]?.line ?? loneLine("", name), at: 0 }, lack);
  if (!isWithin(size.x, W.SIDES) || !isWithin(size.y, W.SIDES)) fail(size, W.SIDE_OUT_OF_BOUNDS);
  const world = build(entries, { avenues: size.x, streets: size.y });
  const endPath = name.replace(/\.w$/i, "_end$&");
  const end = files.read(endPath);
  if (end === undefined) return W.fixedWorldFile({ name, world, goal: {} }, remarks, endPath);
  return W.fixedWorldFile({ name, world, goal: goalFrom(readEntries(end, endPath, remarks), world) }, remarks);
}
