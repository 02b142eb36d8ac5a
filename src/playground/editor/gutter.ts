import { invertedEffects } from "@codemirror/commands";
import type { Extension, Line, Text, Transaction } from "@codemirror/state";
import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { type BlockInfo, Decoration, EditorView, GutterMarker, gutter, keymap, lineNumbers } from "@codemirror/view";
import { element } from "../dom.js";

/** Returns the offset of the line's text after a change, or undefined if the change removed it and added no copy. */
export function follow(line: Line, { changes, newDoc }: Transaction): number | undefined {
  let isCut = false;
  changes.iterChangedRanges((from, to) => {
    isCut ||= from <= line.from && line.to <= to && to - from > line.length;
  });
  if (!isCut) return changes.mapPos(line.to - line.text.trimStart().length, 1);
  let copy: number | undefined;
  changes.iterChanges((_from, _to, start, _end, inserted) => {
    const first = newDoc.lineAt(start).number;
    for (let row = first; copy === undefined && inserted.length > 0 && row < first + inserted.lines; row++) {
      if (newDoc.line(row).text === line.text) copy = newDoc.line(row).from;
    }
  });
  return copy;
}

/** This effect carries any offset within a line whose breakpoint Undo brings back. */
const restore = StateEffect.define<number>({ map: (at, changes) => changes.mapPos(at, 1) });
/** This effect carries the rows of all the breakpoints. */
export const replaceBreakpoints = StateEffect.define<readonly number[]>();

/** Holds the rows that have a breakpoint, in order. The array is replaced only when the rows change. */
export const breakpoints = StateField.define<readonly number[]>({
  create: () => [],
  update(old, transaction) {
    const { startState, newDoc, effects, docChanged } = transaction;
    const rowAt = (at: number): number => newDoc.lineAt(at).number;
    const given = effects.findLast((effect) => effect.is(replaceBreakpoints))?.value;
    const rows = new Set<number>(
      given ??
        (docChanged ? old.flatMap((row) => follow(startState.doc.line(row), transaction) ?? []).map(rowAt) : old),
    );
    for (const effect of effects) if (effect.is(restore)) rows.add(rowAt(effect.value));
    return rows.size === old.length && old.every((row) => rows.has(row)) ? old : [...rows].sort((a, b) => a - b);
  },
});

export function toggleBreakpoint(view: EditorView, at = view.state.selection.main.head): boolean {
  const rows = new Set(view.state.field(breakpoints));
  const { number } = view.state.doc.lineAt(at);
  const wasSet = rows.delete(number);
  const said = EditorView.announce.of(wasSet ? "Breakpoint removed" : "Breakpoint set");
  view.dispatch({ effects: [replaceBreakpoints.of(wasSet ? [...rows] : [...rows, number]), said] });
  return true;
}

/** Undoing the deletion of a line brings its breakpoint back. */
const undoableBreakpoints: Extension = invertedEffects.of((transaction) => {
  const { startState, docChanged } = transaction;
  const lines = docChanged ? startState.field(breakpoints).map((row) => startState.doc.line(row)) : [];
  return lines.filter((line) => follow(line, transaction) === undefined).map(({ from }) => restore.of(from));
});

const LINES_SAMPLED = 500;

export const isNumbered = (line: string): boolean => /^\s*\d/.test(line);

const startsNumbered = (doc: Text): boolean =>
  [...doc.iterLines(1, Math.min(doc.lines, LINES_SAMPLED) + 1)].some(isNumbered);

/** The margin's row numbers are hidden beside a program that has numbers of its own, which they could be taken for. */
export const hasLineNumbers = StateField.define<boolean>({
  create: ({ doc }) => startsNumbered(doc),
  update: (old, { docChanged, newDoc }) => (docChanged ? startsNumbered(newDoc) : old),
  provide: (field) => EditorView.editorAttributes.from(field, (has) => ({ class: has ? "code-numbered" : "" })),
});

class Dot extends GutterMarker {
  override toDOM(): Node {
    return element("span", { class: "code-breakpoint", title: "Breakpoint (F9)" });
  }
}
const DOT = new Dot();

const domEventHandlers = {
  mousedown: () => true,
  click: (view: EditorView, { from }: BlockInfo) => toggleBreakpoint(view, from),
};

export const breakpointGutter: Extension = [
  breakpoints,
  undoableBreakpoints,
  hasLineNumbers,
  gutter({
    class: "code-breakpoints",
    renderEmptyElements: true,
    markers: ({ state }) => RangeSet.of(state.field(breakpoints).map((row) => DOT.range(state.doc.line(row).from))),
    domEventHandlers,
  }),
  lineNumbers({ domEventHandlers }),
  keymap.of([{ key: "F9", run: (view) => toggleBreakpoint(view) }]),
];

/** This effect carries the offset at which the line starts. */
export const setRunLine = StateEffect.define<number | undefined>();

const RUN_LINE = Decoration.line({ class: "code-lit" });

/** Highlights the line that the run has reached. An edit ends such a run, and the highlight with it. */
export const runLine = StateField.define<number | undefined>({
  create: () => undefined,
  update(old, { effects, docChanged }) {
    const effect = effects.findLast((it) => it.is(setRunLine));
    return effect || docChanged ? effect?.value : old;
  },
  provide: (field) =>
    EditorView.decorations.from(field, (at) =>
      at === undefined ? Decoration.none : Decoration.set(RUN_LINE.range(at)),
    ),
});
