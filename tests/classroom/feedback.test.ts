import { expect, test } from "vitest";
import { feedbackPage, pageNames } from "../../src/classroom/feedback.js";
import { generateTrails } from "../../src/robot/trails.js";

const [task] = generateTrails(1, 1);
const errorAt = (line, column, endColumn, message = "no such word") => ({
  severity: "error",
  line,
  column,
  endColumn,
  message,
});
const failed = (more) => ({ name: "a test", marks: 0, outOf: 2, reason: "it went wrong", ...more });

function page({ source = "PRINT 1", name = "Ada", tests = [failed()], diagnostics = [], problem = undefined }) {
  const exercise = { title: name, tests: tests.map(() => ({ seeds: 9 })) };
  return feedbackPage({
    student: name,
    file: name,
    source,
    exercise,
    marks: { marks: 0, outOf: 2, tests, diagnostics, problem },
  });
}

test("an error is marked at the right characters, and explained under its line", () => {
  expect(page({ source: '\uFEFFREM\r\n\rPRINT "😀": MOEV\n', diagnostics: [errorAt(3, 12, 16)] })).toMatch(
    /id="line-3".*: <mark class="error">MOEV<\/mark><\/code>.*no such word/,
  );
});

test("no text from a student or a teacher becomes markup", () => {
  const text = '</title></pre></svg><script>"&\x1b\u202E';
  const run = {
    seed: 1,
    dialogue: [
      { by: "program", text },
      { by: "test", text },
    ],
    task: { ...task, name: "<script>" },
    outcome: { world: task.world, track: new Set() },
  };
  const tests = [failed({ name: text, reason: text, line: 1, run })];
  const written = page({ source: text, name: text, tests, diagnostics: [errorAt(1, 1, 3, text)], problem: text });
  for (const unsafe of ["<script", '"&', "\x1b", "\u202E"]) expect(written).not.toContain(unsafe);
  expect(written).toContain("&#60;script&#62;");
  expect(written).toContain(`"Content-Security-Policy" content="default-src 'none'`);
});

test("each failing dialogue is shown, and only the first failing world", () => {
  const dialogue = [
    { by: "program", text: "Throw? " },
    { by: "test", text: "rock" },
  ];
  const run = { seed: 7, dialogue, task, outcome: { world: task.world, track: new Set() } };
  const written = page({ tests: [failed({ run }), failed({ run })] });
  expect(written.match(/Throw\? <kbd>rock<\/kbd>/g)).toHaveLength(2);
  expect(written).toContain("with seed 7");
  expect(written.match(/<svg/g)).toHaveLength(1);
  expect(written).toMatch(/>Outcome.*>Goal/s);
});

test("a huge listing shows its first lines, and any later error with its line", () => {
  const source = `${"PRINT 1\n".repeat(299_999)}${"A".repeat(9000)}?${"B".repeat(900)}\n${"END\n".repeat(100)}`;
  const written = page({ source, diagnostics: [errorAt(300_000, 9001, 9002)] });
  expect(written).toMatch(/"line-1000".*The rest is not shown.*error in line 300000.*no such word/s);
  expect(written.length).toBeLessThan(120_000);
});

test("errors past a hundred are counted", () => {
  const diagnostics = Array.from({ length: 5000 }, (_, index) => errorAt(index + 1, 1, 2));
  expect(page({ source: "?\n".repeat(5000), diagnostics })).toContain("4,900 more messages not shown");
});

test("work that could not be read gets its cause once, and no listing", () => {
  const problem = "there is only a .docx";
  const marks = { marks: 0, outOf: 2, tests: [failed({ reason: problem })], diagnostics: [], problem };
  const written = feedbackPage({ student: "Ada", exercise: { title: "Trail", tests: [] }, marks });
  expect(written.split(problem)).toHaveLength(2);
  expect(written).not.toMatch(/Your program|undefined/);
});

test("pages have safe and distinct names", () => {
  const names = pageNames(["Ada", "ada", "ada+2", "../x", "CON", "", "é".repeat(300)]);
  expect(names).toEqual(["Ada", "ada+2", "ada_2", "_._x", "_CON", "_", "é".repeat(58)].map((stem) => `${stem}.html`));
});
