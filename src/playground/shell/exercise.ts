import type { Marks, Prose, Task } from "../../exports/robot.js";
import { button, details, div, element, type GoTo, icon, link, paragraph, row } from "../dom.js";
import { inPageWords } from "../wording.js";

type TestMarks = Marks["tests"][number];

export interface MarksHost {
  readonly goTo: GoTo;
  replay(task: Task): void;
}

function dialogueOf({ dialogue }: NonNullable<TestMarks["run"]>): HTMLElement | false {
  const turns = dialogue.map(({ by, text }) =>
    by === "test" ? element("kbd", { class: "typed" }, text.trimEnd(), "\n") : text,
  );
  return turns.length > 0 && details("The dialogue", element("pre", {}, ...turns));
}

function explanation(reason: string, line: number | undefined, goTo: GoTo): HTMLElement {
  const jump = line === undefined ? [] : [" ", link("Show the line", () => goTo(line))];
  return paragraph(reason, ...jump);
}

function testItem(test: TestMarks, isExplained: boolean, host: MarksHost): HTMLElement {
  const { name, marks, outOf, bonus, hint, reason, line, run } = test;
  const task = run?.task;
  const isPassed = reason === undefined;
  const score = `${marks} of ${outOf}${bonus ? " bonus" : ""}`;
  const sign = div(!isPassed && !bonus ? "row error" : "row", icon(isPassed ? "tick" : "cross"));
  return element(
    "li",
    {},
    row(sign, element("strong", { class: "fill" }, name), div("note", score)),
    !isPassed && isExplained && explanation(reason, line, host.goTo),
    isExplained && hint && paragraph(element("em", {}, "Hint: "), hint),
    run && dialogueOf(run),
    task && button([icon("run"), "Replay this world"], () => host.replay(task)),
  );
}

/** Lists each test's marks. A problem that stopped every test is shown only once. */
export function marksView({ problem, tests, diagnostics }: Marks, host: MarksHost): HTMLElement {
  const hasLost = problem === undefined && tests.some(({ reason }) => reason !== undefined);
  const warning = hasLost && diagnostics.find(({ severity }) => severity === "warning");
  return div(
    "shell-marks",
    problem !== undefined && explanation(`No test could run: ${problem}`, tests[0]?.line, host.goTo),
    warning && explanation(`This may be why: ${inPageWords(warning.message)}`, warning.line, host.goTo),
    element("ul", { "aria-label": "Tests" }, ...tests.map((test) => testItem(test, problem === undefined, host))),
  );
}

/** Draws a task. A block of code that is marked `basic` gets a button that runs it. */
export function proseView(prose: Prose, run: (text: string) => void): HTMLElement | string {
  if (typeof prose === "string") return prose;
  const children = prose.children.map((child) => proseView(child, run));
  const made = element(prose.tag as keyof HTMLElementTagNameMap, prose.attributes, ...children);
  if (prose.attributes.class !== "basic") return made;
  const runButton = button([icon("run"), "Run"], () => run(made.textContent), { "aria-label": "Run this example" });
  return div("shell-example row wrap", made, runButton);
}
