import { setDiagnostics, type Diagnostic as Underline } from "@codemirror/lint";
import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { type Command, EditorView, keymap, type Panel, showPanel, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { Analysis, Problem } from "../../exports/editor.js";
import { button, div, element, note } from "../dom.js";
import { inPageWords } from "../wording.js";
import { analysisCache, isTooLong } from "./analysis.js";
import { hasLineNumbers } from "./gutter.js";
import { helpAt } from "./word-help.js";

/** A check waits for a pause in the typing, and for a longer one once two checks in a row have been slow. */
const PAUSE_MS = 20;
const LONG_PAUSE_MS = 400;
const SLOW_CHECK_MS = 150;
const MOST_UNDERLINED = 500;

export interface ProblemCounts {
  readonly errors: number;
  readonly warnings: number;
}

interface LintState {
  readonly problems: readonly Problem[];
  /** This is false from a change until the next check, while the problems' offsets are those of an older text. */
  readonly isFresh: boolean;
}

const found = StateEffect.define<readonly Problem[]>();

export const lintState = StateField.define<LintState>({
  create: () => ({ problems: [], isFresh: false }),
  update(old, { effects, startState, state }) {
    const problems = effects.find((effect) => effect.is(found))?.value;
    if (problems) return { problems, isFresh: true };
    return startState.field(analysisCache) === state.field(analysisCache) ? old : { ...old, isFresh: false };
  },
});

type Fix = NonNullable<Problem["fix"]>;

function nameOfFix(view: EditorView, { from, to, replacement }: Fix): string {
  if (replacement === "") return `Remove ${view.state.sliceDoc(from, to).trim()}`;
  return `${from === to ? "Insert" : "Change to"} ${replacement.trim() || "a space"}`;
}

function fixesOf({ state }: EditorView, { fix, diagnostic, from }: Problem): Fix[] {
  if (fix) return [fix];
  return (diagnostic.directives && state.field(analysisCache).analysis?.dialectFixes(from)) ?? [];
}

/** Does nothing if the text has changed since the problem was found. */
function applyFix(view: EditorView, problem: Problem, fix = fixesOf(view, problem)[0]): void {
  const { problems, isFresh } = view.state.field(lintState);
  if (!fix || !isFresh || !problems.includes(problem)) return;
  const { from, to, replacement: insert } = fix;
  const selection = { anchor: from + insert.length };
  view.dispatch({ changes: { from, to, insert }, selection, scrollIntoView: true, userEvent: "input.fix" });
  view.focus();
}

function underline(view: EditorView, problem: Problem): Underline {
  const { from, to } = problem;
  const { severity, message } = problem.diagnostic;
  const actions = fixesOf(view, problem).map((fix) => ({
    name: nameOfFix(view, fix),
    apply: () => applyFix(view, problem, fix),
  }));
  return { from, to, message: inPageWords(message), actions, severity: severity === "note" ? "info" : severity };
}

/** Checks the text after each change, and underlines what is found. */
export function liveChecking(
  checked: (counts: ProblemCounts | undefined, dialect: Analysis["dialect"]) => void,
): Extension {
  const checker = ViewPlugin.define((view) => {
    let [cost, earlierCost] = [0, 0];
    let timer = setTimeout(check);

    function check(): void {
      const began = performance.now();
      const cache = view.state.field(analysisCache);
      const { analysis } = cache;
      const problems = analysis?.problems() ?? [];
      [cost, earlierCost] = [performance.now() - began, cost];
      const underlines = problems.slice(0, MOST_UNDERLINED).map((problem) => underline(view, problem));
      view.dispatch(setDiagnostics(view.state, underlines), { effects: found.of(problems) });
      const count = (severity: string): number => problems.filter((it) => it.diagnostic.severity === severity).length;
      checked(analysis && { errors: count("error"), warnings: count("warning") }, cache.around(0).analysis.dialect);
    }

    return {
      update({ startState, state }: ViewUpdate): void {
        if (startState.field(analysisCache) === state.field(analysisCache)) return;
        clearTimeout(timer);
        timer = setTimeout(check, Math.min(cost, earlierCost) > SLOW_CHECK_MS ? LONG_PAUSE_MS : PAUSE_MS);
      },
      destroy: () => clearTimeout(timer),
    };
  });
  return [lintState, checker];
}

const firstOf = (severity: string, problems: readonly Problem[]): Problem | undefined =>
  problems.find(({ diagnostic }) => diagnostic.severity === severity);

/** Returns the problem at the cursor, or else one on its line, or else the first error, or else the first problem. */
function currentProblem(state: EditorState): Problem | undefined {
  const { problems } = state.field(lintState);
  const at = state.selection.main.head;
  const line = state.doc.lineAt(at);
  return (
    problems.find(({ from }) => from === at) ??
    problems.find(({ from, to }) => from <= at && at <= to) ??
    problems.find(({ from }) => line.from <= from && from <= line.to) ??
    firstOf("error", problems) ??
    problems[0]
  );
}

function visit(view: EditorView, problem: Problem | undefined): boolean {
  if (!problem || !view.state.field(lintState).isFresh) return false;
  const effects = EditorView.announce.of(describe(view.state, problem));
  view.dispatch({ selection: { anchor: problem.from }, scrollIntoView: true, effects });
  view.focus();
  return true;
}

const visitNext: Command = (view) => {
  const { problems } = view.state.field(lintState);
  return visit(view, problems.find(({ from }) => from > view.state.selection.main.head) ?? problems[0]);
};

/** Goes to the first error, or else the first warning. */
export const visitFirst: Command = (view) => {
  const { problems } = view.state.field(lintState);
  return visit(view, firstOf("error", problems) ?? firstOf("warning", problems));
};

const fixCurrent: Command = (view) => {
  const problem = currentProblem(view.state);
  if (problem) applyFix(view, problem);
  return true;
};

function describe(state: EditorState, { diagnostic: { severity, basicLine, line, message } }: Problem): string {
  const unit = basicLine === undefined && state.field(hasLineNumbers) ? "row" : "line";
  return `${severity.charAt(0).toUpperCase()}${severity.slice(1)} in ${unit} ${basicLine ?? line}: ${inPageWords(message)}`;
}

function controlsFor(view: EditorView, problem: Problem): HTMLElement[] {
  const { problems } = view.state.field(lintState);
  const index = problems.indexOf(problem);
  const following = problems.find(({ from }) => from > problem.from) ?? problems[0];
  const look = { class: `code-problem ${problem.diagnostic.severity}`, title: "Go there" };
  const message = button(describe(view.state, problem), () => visit(view, problem), look);
  const fixes = fixesOf(view, problem).map((fix, place) =>
    button(nameOfFix(view, fix), () => applyFix(view, problem, fix), { title: place ? "Fix it" : "Fix it (Ctrl+.)" }),
  );
  const count = `${index + 1}/${problems.length}`;
  const next = button(`Next (${count})`, () => visit(view, following), { title: "Next problem (F2)" });
  return [message, ...fixes, ...(problems.length > 1 ? [next] : [])];
}

function hintFor(state: EditorState): (Node | string)[] {
  if (isTooLong(state.doc)) return ["This text is too long to check as you type. Run checks it."];
  const help = helpAt(state, state.selection.main.head);
  if (!help) return ["Put the cursor on a word for help. Click the margin for a breakpoint."];
  return [element("code", {}, help.syntax), " ", help.summary];
}

function createBar(view: EditorView): Panel {
  const dom = div("code-advice row wrap");
  return {
    dom,
    update({ state, startState, selectionSet }) {
      const latest = state.field(lintState);
      if (!latest.isFresh || (latest === startState.field(lintState) && !selectionSet)) return;
      const problem = currentProblem(state);
      if (problem) dom.replaceChildren(...controlsFor(view, problem));
      else dom.replaceChildren(note(...hintFor(state)));
    },
  };
}

/** The bar under the text shows problems, fixes and help to users who cannot hover with a mouse. */
export const adviceBar: Extension = [
  showPanel.of(createBar),
  keymap.of([
    { key: "F2", run: visitNext },
    { key: "Mod-.", run: fixCurrent },
  ]),
];
