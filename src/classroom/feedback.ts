// Makes a student's page of feedback: the marks, each failing dialogue, the first failing world and the listing with
// its errors. It is built with the `html` template, which escapes everything that the student wrote.
import { drawPicture } from "../robot/drawing/svg.js";
import { escapeMarkup, printableLines, skipCharacters } from "../text/characters.js";
import { type Diagnostic, inFileOrder, isError } from "../text/diagnostic.js";
import { bodyOf, LINE_END } from "../text/source.js";
import { counted } from "../text/wording.js";
import { type Exercise, titleOfTask } from "./exercise.js";
import type { Marks, TestMarks } from "./mark.js";
import type { FailedRun } from "./test-runner.js";

/** Markup that `html` has made. Any plain string is text. */
interface Html {
  readonly markup: string;
}

type Content = Html | string | number | undefined | readonly Content[];

/** These characters would reorder the text around them. */
const DIRECTION_MARKS = /[\u202A-\u202E\u2066-\u2069]/g;

function markupOf(content: Content): string {
  if (content === undefined) return "";
  if (typeof content === "object") return "markup" in content ? content.markup : content.map(markupOf).join("");
  return escapeMarkup(printableLines(String(content)).replace(DIRECTION_MARKS, "\uFFFD"));
}

/** A template in which every string that is put in stays text, in an element or a quoted attribute. */
function html(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return { markup: parts.map((part, index) => part + markupOf(contents[index])).join("") };
}

/** Cuts a text at that many characters, and adds an ellipsis if there was more. */
function clipped(text: string, characters = 1000): string {
  const end = skipCharacters(text, 0, characters);
  return end < text.length ? `${text.slice(0, end)}…` : text;
}

/** The most that a listing shows. */
const MOST = { lines: 1000, lineLength: 400, diagnostics: 100 };

/** Highlights what each diagnostic points at. */
function markedUp(line: string, diagnostics: readonly Diagnostic[]): Html {
  const parts: Html[] = [];
  let at = 0;
  for (const { column, endColumn, severity } of diagnostics) {
    const [from, to] = [skipCharacters(line, 0, column - 1), skipCharacters(line, 0, endColumn - 1)];
    if (from < at) continue;
    parts.push(html`${line.slice(at, from)}<mark class="${severity}">${line.slice(from, to)}</mark>`);
    at = Math.max(from, to);
  }
  return html`${parts}${line.slice(at)}`;
}

const remark = (kind: string, label: string, text: string): Html =>
  html`<p class="remark ${kind}"><b>${label}:</b> ${clipped(text)}</p>`;

/** Shows the program, with each diagnostic and failed test under its line. A line's id is `line-N`. */
function listing(source: string, all: readonly Diagnostic[], tests: readonly TestMarks[]): Html {
  const errorsFirst = [...all.filter(isError), ...all.filter((diagnostic) => !isError(diagnostic))];
  const diagnostics = errorsFirst.slice(0, MOST.diagnostics).sort(inFileOrder);
  const body = source.slice(0, bodyOf(source).end).replace(/^\uFEFF|\r?\n$|\r$/g, "");
  const lines = body.split(LINE_END, MOST.lines + 1);
  const rows = lines.slice(0, MOST.lines).map((line, index) => {
    const row = index + 1;
    const here = diagnostics.filter((diagnostic) => diagnostic.line === row);
    const remarks = here.map(({ severity, message }) => remark(severity, severity, message));
    const failures = tests
      .filter((test) => test.line === row && !here.some(({ message }) => test.reason?.includes(message)))
      .map(({ name, reason }) => remark("error", name, reason ?? "the test failed here"));
    const code = markedUp(clipped(line, MOST.lineLength), here);
    return html`<div class="line" id="line-${row}"><span class="row">${row}</span><div><code>${code}</code>${remarks}${failures}</div></div>\n`;
  });
  const gap = lines.length > MOST.lines ? html`<p class="gap">The rest is not shown</p>\n` : undefined;
  const unplaced = diagnostics
    .filter(({ line }) => line > rows.length)
    .map(({ severity, line, message }) => remark(severity, `${severity} in line ${line}`, message));
  const further = all.length - diagnostics.length;
  const more = further > 0 ? html`<p class="faint">${counted(further, "more message")} not shown.</p>` : undefined;
  return html`<div class="listing">\n${rows}${gap}${unplaced}</div>${more}`;
}

/** The feedback page's style sheet. Print always has the light colours, and nothing is told by colour alone. */
const STYLE = `
:root { color-scheme: light; --page: #fff; --panel: #f5f7fa; --ink: #1f2933; --faint: #5b6673; --rule: #d9dfe7;
  --good: #1b7a3d; --bad: #b3261e; --warn: #855a00; --link: #1256a8; --mono: ui-monospace, Menlo, Consolas, monospace }
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --page: #14181d; --panel: #1d232b; --ink: #e4e9ef; --faint: #9aa6b4; --rule: #333d49;
    --good: #6fd392; --bad: #ff938a; --warn: #ecc164; --link: #8dbdf7 }
}
* { box-sizing: border-box }
body { max-width: 56rem; margin: 0 auto; padding: 2rem 1rem 3rem; background: var(--page); color: var(--ink);
  font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; -webkit-text-size-adjust: 100% }
header { display: flex; flex-wrap: wrap; gap: .5rem 2rem; align-items: end; justify-content: space-between;
  padding-bottom: 1rem; border-bottom: 2px solid var(--ink) }
header p, h1 { margin: 0 }
h1 { font-size: 1.75rem; line-height: 1.2 }
h2 { margin: 2.25rem 0 .75rem; font-size: 1.25rem }
h3 { margin: 1.5rem 0 .25rem; font-size: 1rem }
a { color: var(--link); white-space: nowrap }
.total b { font-size: 2.25rem; line-height: 1 }
.faint, .row, .gap, thead { color: var(--faint) }
.good { --tone: var(--good) } .error { --tone: var(--bad) } .warning { --tone: var(--warn) } .note { --tone: var(--link) }
.verdict, .remark b, .total b { color: var(--tone) }
table { width: 100%; border-collapse: collapse }
th, td { padding: .55rem 1rem .55rem 0; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top }
thead { font-size: .85rem }
tr > :not(:nth-child(2)) { width: 1%; white-space: nowrap }
tr > :last-child { padding-right: 0; text-align: right; font-variant-numeric: tabular-nums }
td p, h3 + p { margin: .15rem 0 .25rem }
.verdict { font-weight: 600 }
.remark { margin: .25rem 0 .4rem; padding: .3rem .6rem; border-left: 3px solid var(--tone);
  background: color-mix(in srgb, var(--tone) 9%, var(--page)); font-size: .9rem }
body > .remark { margin-top: 1.5rem; padding: .75rem 1rem; font-size: 1rem }
.listing, pre { margin: .5rem 0; padding: .6rem .75rem; border: 1px solid var(--rule); border-radius: 6px; background: var(--panel) }
code, pre, .row { font: .85rem/1.6 var(--mono); white-space: pre-wrap; tab-size: 4 }
code { display: block }
kbd { font: inherit; font-weight: bold; color: var(--link); text-decoration: underline }
.line { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: .75rem }
.line:target { outline: 2px solid var(--link); scroll-margin-top: 30vh }
.row { min-width: 3ch; padding-right: .6rem; box-sizing: content-box; border-right: 1px solid var(--rule); text-align: right; user-select: none }
.gap { margin: .4rem 0; border-block: 1px dashed var(--rule); font-size: .85rem; text-align: center }
mark { background: color-mix(in srgb, var(--tone) 20%, transparent); color: inherit; border-bottom: 2px solid var(--tone) }
mark:empty::after { content: " " }
figure { margin: .75rem 0; overflow-x: auto; border: 1px solid var(--rule); border-radius: 6px }
svg { display: block; width: 100%; height: auto }
@media screen { svg { min-width: 44rem } }
@media print {
  html { font-size: 10.5pt }
  body { max-width: none; padding: 0 }
  a { display: none }
  h2, h3, h3 + p { break-after: avoid }
  tr, .line, figure { break-inside: avoid }
}
`;

interface Feedback {
  readonly student: string;
  /** The program's name and text. There is no text if nothing could be read. */
  readonly file: string | undefined;
  readonly source: string | undefined;
  readonly exercise: Exercise;
  readonly marks: Marks;
}

/** The page may load nothing and run nothing. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

const hasPassed = ({ marks, outOf, reason }: TestMarks): boolean => marks === outOf && reason === undefined;

function tableRow(test: TestMarks, { marks: { problem }, source }: Feedback): Html {
  const { name, marks, outOf, reason, line, hint, bonus } = test;
  const failed = bonus ? ["note", "Not earned"] : ["error", problem ? "✗ Not run" : "✗ Failed"];
  const [tone, verdict] = hasPassed(test) ? ["good", "✓ Passed"] : failed;
  const advice = hint && !problem ? remark("note", "Hint", hint) : "";
  const link =
    line !== undefined && line <= MOST.lines && source ? html` <a href="#line-${line}">Show the line</a>` : "";
  const why = reason && !problem ? html`<p class="faint">${clipped(reason)}${link}</p>` : "";
  return html`<tr><td class="verdict ${tone}">${verdict}</td><td><b>${name}</b>${bonus ? " (bonus)" : ""}${why}${advice}</td><td>${marks} / ${outOf}</td></tr>\n`;
}

function dialogueOf({ dialogue, seed }: FailedRun, isSeeded: boolean): Html | undefined {
  if (dialogue.every(({ by, text }) => by === "program" && text === "")) return undefined;
  const turns = dialogue.map(({ by, text }) => {
    const lines = text.replace(/\r\n?/g, "\n");
    return by === "test" ? html`<kbd>${lines.replace(/\n$/, "")}</kbd>\n` : lines;
  });
  const typed = dialogue.some(({ by }) => by === "test") ? " What the test typed is underlined." : "";
  return html`<pre>\n${turns}</pre><p class="faint">What your program printed${isSeeded ? ` in run ${seed}, with seed ${seed} for its random numbers` : ""}.${typed}</p>`;
}

function pictureOf({ task, outcome }: FailedRun): Html | undefined {
  if (!task || !outcome) return undefined;
  const markup = drawPicture({ start: task.world, goal: task.goal, outcome }, { title: titleOfTask(task) });
  return html`<figure tabindex="0">${{ markup }}</figure>`;
}

/** Shows each failing dialogue, and the first failing world. */
function failures({ marks: { tests }, exercise }: Feedback): Html | undefined {
  const pictured = tests.find(({ run }) => run?.task && run.outcome);
  const sections = tests.flatMap((test, index) => {
    const { name, run, reason = "" } = test;
    const dialogue = run && dialogueOf(run, (exercise.tests[index]?.seeds ?? 1) > 1);
    const picture = run && test === pictured ? pictureOf(run) : undefined;
    return dialogue || picture ? html`<h3>${name}</h3><p>${clipped(reason)}</p>\n${dialogue}${picture}\n` : [];
  });
  return sections.length > 0 ? html`<h2>What went wrong</h2>\n${sections}` : undefined;
}

/** Gives one student's marks and their reasons, as a page that needs no other file. */
export function feedbackPage(feedback: Feedback): string {
  const { student, file, source, exercise, marks } = feedback;
  const program = source?.trim()
    ? html`<h2>Your program</h2><p class="faint">${file}</p>\n${listing(source, marks.diagnostics, marks.tests)}`
    : "";
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${{ markup: POLICY }}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${student}: ${exercise.title}</title>
<style>${{ markup: STYLE }}</style>
</head>
<body>
<header>
<div><p class="faint">${exercise.title}</p><h1><bdi>${student}</bdi></h1></div>
<p class="total${marks.tests.every((test) => test.bonus || hasPassed(test)) ? " good" : ""}"><b>${marks.marks}</b> out of ${marks.outOf}</p>
</header>
${marks.problem ? html`<p class="remark error"><b>No test could be run:</b> ${clipped(marks.problem)}</p>` : ""}
<h2>Marks</h2>
<table>
<thead><tr><th>Result</th><th>Test</th><th>Marks</th></tr></thead>
<tbody>
${marks.tests.map((test) => tableRow(test, feedback))}</tbody>
</table>
${failures(feedback)}${program}
</body>
</html>
`.markup;
}

const UNSAFE = /[^\p{L}\p{M}\p{N} _.,'()-]/gu;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\p{N}|lpt\p{N}) *(?:\.|$)/iu;
/** The most characters in a name. At four bytes each, a name stays within the 255 bytes that file systems allow. */
const LONGEST = 58;

function stemOf(student: string): string {
  const safe = student
    .normalize()
    .replace(UNSAFE, "_")
    .replace(/^[. -]/, "_");
  return (WINDOWS_DEVICE.test(safe) || safe === "" ? "_" : "") + safe.slice(0, skipCharacters(safe, 0, LONGEST));
}

/** Names each student's page. The names are safe on any system, and distinct even where letter case is ignored. */
export function pageNames(students: readonly string[]): string[] {
  const copies = new Map<string, number>();
  return students.map(stemOf).map((stem) => {
    const key = stem.toLowerCase().toUpperCase();
    const copy = (copies.get(key) ?? 0) + 1;
    copies.set(key, copy);
    // No stem holds a +, so this is no other student's name.
    return copy === 1 ? `${stem}.html` : `${stem}+${copy}.html`;
  });
}
