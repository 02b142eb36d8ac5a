// The editor is CodeMirror with extensions for BASIC. It shows the state that the model holds, and sends every
// transaction back to the model. This file assembles it and colours the syntax.
//
// - history.ts makes the state that Undo covers, and diffs a text that a tool has rewritten.
// - analysis.ts analyses each version of the text once, for all the other extensions.
// - diagnostics.ts underlines problems, and shows the advice bar with their fixes.
// - word-help.ts completes words, explains them and finds their definitions.
// - gutter.ts has the breakpoints, the row numbers and the highlight of the running line.
// - indenting.ts indents lines as they are typed.
// - theme.ts styles the editor.

import { defaultKeymap, historyKeymap, indentLess, indentMore, redo, undo } from "@codemirror/commands";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import type { EditorState, Extension, Text, Transaction } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import type { Analysis } from "../../exports/editor.js";
import { AS_TYPED } from "../dom.js";
import { analysisCache } from "./analysis.js";
import { adviceBar, lintState, liveChecking, type ProblemCounts, visitFirst } from "./diagnostics.js";
import { breakpointGutter, breakpoints, replaceBreakpoints, runLine, setRunLine, toggleBreakpoint } from "./gutter.js";
import { autoIndent } from "./indenting.js";
import { theme } from "./theme.js";
import { completion, hoverAndDefinitions } from "./word-help.js";

export interface CodeEditorEvents {
  dispatch(transactions: readonly Transaction[]): void;
  breakpointsChanged(lines: readonly number[]): void;
  /** The text has been checked. There are no counts if it is too long to check as it is typed. */
  checked(counts: ProblemCounts | undefined, dialect: Analysis["dialect"]): void;
}

/** A text of up to this many characters is coloured at each key. A longer one keeps its colours until it is checked. */
const COLOURED_AT_ONCE = 6000;

function colour({ state, visibleRanges }: EditorView): DecorationSet {
  const marks = visibleRanges.flatMap(({ from, to }) => {
    const { start, analysis } = state.field(analysisCache).around(from, to);
    return analysis
      .tokens({ from: from - start, to: to - start })
      .map((token) => ({ ...token, from: Math.max(from, token.from + start), to: Math.min(to, token.to + start) }))
      .filter((token) => token.from < token.to)
      .map((token) => Decoration.mark({ class: `code-${token.kind}`, inclusiveEnd: true }).range(token.from, token.to));
  });
  return Decoration.set(marks, true);
}

const syntaxColours = ViewPlugin.define(
  (view) => ({
    marks: colour(view),
    isBehind: false,
    update({ state, startState, changes, viewportChanged }: ViewUpdate): void {
      const isChanged = startState.field(analysisCache) !== state.field(analysisCache);
      if (!isChanged && !viewportChanged && !this.isBehind) return;
      this.isBehind = state.doc.length > COLOURED_AT_ONCE && !state.field(lintState).isFresh;
      this.marks = this.isBehind ? this.marks.map(changes) : colour(view);
    },
  }),
  { decorations: ({ marks }) => marks },
);

/** For this long after Escape, Tab leaves the editor, unless another key comes between. */
const LEAVING_MS = 60_000;

const ACTIONS = {
  undo,
  redo,
  search: openSearchPanel,
  "toggle-breakpoint": toggleBreakpoint,
  "first-problem": visitFirst,
};

const plainEditing: Extension = [
  theme,
  search({ top: true, literal: true }),
  highlightActiveLine(),
  highlightSpecialChars(),
  keymap.of([
    // Mod-Enter runs the program.
    ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
    ...historyKeymap,
    ...searchKeymap,
    { key: "Tab", run: indentMore, shift: indentLess },
  ]),
  EditorView.domEventObservers({
    keydown(event, view) {
      if (event.key === "Escape") view.setTabFocusMode(LEAVING_MS);
    },
  }),
  EditorView.contentAttributes.of({
    "aria-label": "Program",
    "aria-description": "Escape and then Tab leaves the editor. F2 goes to the next problem, and F9 sets a breakpoint.",
    tabindex: "0",
    ...AS_TYPED,
  }),
];

/** Returns the offset of a row and a column, which count from 1. A row past the end stands for the last. */
export function offsetOf(doc: Text, row: number, column = 1): number {
  const { from, text } = doc.line(Math.max(1, Math.min(row, doc.lines)));
  return from + [...text].slice(0, Math.max(0, column - 1)).join("").length;
}

export class CodeEditor {
  /** An editor state needs these extensions for this editor to show it. */
  readonly extensions: Extension;
  private readonly view: EditorView;

  constructor(
    parent: HTMLElement,
    private readonly events: CodeEditorEvents,
  ) {
    const language = [analysisCache, liveChecking(events.checked), syntaxColours, breakpointGutter, runLine];
    this.extensions = [language, completion, autoIndent, hoverAndDefinitions, adviceBar, plainEditing];
    this.view = new EditorView({ parent, dispatchTransactions: events.dispatch });
  }

  /** Shows the state. With no transactions, it is another program's. */
  show(state: EditorState, transactions: readonly Transaction[]): void {
    const { view } = this;
    const old = view.state.field(breakpoints, false);
    if (transactions.length > 0) view.update(transactions);
    else {
      view.setState(state);
      view.dispatch({ effects: EditorView.scrollIntoView(state.selection.main.head, { y: "center" }) });
    }
    if (state.field(breakpoints) !== old) this.events.breakpointsChanged(state.field(breakpoints));
  }

  setBreakpoints(rows: readonly number[]): void {
    this.view.dispatch({ effects: replaceBreakpoints.of(rows.filter((row) => row <= this.view.state.doc.lines)) });
  }

  /** Highlights the line that a run has reached, and brings it into view. */
  highlight(row: number | undefined): void {
    const { state } = this.view;
    const at = row === undefined || row > state.doc.lines ? undefined : offsetOf(state.doc, row);
    if (at === state.field(runLine)) return;
    const scroll = at === undefined ? [] : [EditorView.scrollIntoView(at, { yMargin: 40 })];
    this.view.dispatch({ effects: [setRunLine.of(at), ...scroll] });
  }

  /** Moves the cursor and the focus. */
  goTo(row: number, column = 1): void {
    const anchor = offsetOf(this.view.state.doc, row, column);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  /** Adds a `REM @dialect` line, if it is one of the fixes for the cursor's line. */
  addDirective(directive: string): void {
    const { state } = this.view;
    const fixes = state.field(analysisCache).analysis?.dialectFixes(state.selection.main.head);
    const fix = fixes?.find(({ replacement }) => replacement.startsWith(directive));
    if (fix) this.view.dispatch({ changes: { from: fix.from, insert: fix.replacement }, userEvent: "input.fix" });
  }

  perform(action: keyof typeof ACTIONS): void {
    ACTIONS[action](this.view);
  }
}
