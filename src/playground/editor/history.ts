// This is the part of the editor state that Undo covers. It needs no DOM, so the model holds one for each program.

import { history, invertedEffects, isolateHistory } from "@codemirror/commands";
import type { ChangeSpec, Extension, Transaction } from "@codemirror/state";
import { EditorState, Facet, StateEffect, StateField } from "@codemirror/state";
import type { Work } from "../types.js";

/** The diff skips at most this many lines in looking for the place where two texts agree again. */
const LOOK_AHEAD = 40;
const LEAD = /^[\s\d]*/;

/** Returns the part of a line that renumbering and formatting do not alter. */
const skeletonOf = (line: string): string => line.replace(/[\s\d]+/g, "").toUpperCase();

/** Returns the lengths of the common prefix and the common suffix. */
function commonEnds(a: ArrayLike<string>, b: ArrayLike<string>): [number, number] {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}

function trimmed(at: number, old: string, fresh: string): ChangeSpec[] {
  if (old === fresh) return [];
  const [head, tail] = commonEnds(old, fresh);
  return [{ from: at + head, to: at + old.length - tail, insert: fresh.slice(head, fresh.length - tail) }];
}

/** Diffs the line number and the statement separately, so that the text between two changed numbers is untouched. */
function withinLine(at: number, old: string, fresh: string): ChangeSpec[] {
  const [oldLead = "", freshLead = ""] = [old, fresh].map((line) => LEAD.exec(line)?.[0]);
  return [
    ...trimmed(at, oldLead, freshLead),
    ...trimmed(at + oldLead.length, old.slice(oldLead.length), fresh.slice(freshLead.length)),
  ];
}

type Edit = "dropped" | "added" | "kept";

/** Decides whether the old line at `i` was dropped, the new line at `j` was added, or the one became the other. */
function nextEdit(old: readonly string[], fresh: readonly string[], i: number, j: number): Edit {
  if (i === old.length) return "added";
  if (j === fresh.length) return "dropped";
  if (old[i] === fresh[j]) return "kept";
  for (let distance = 1; distance <= LOOK_AHEAD; distance++) {
    for (let dropped = 0; dropped <= distance; dropped++) {
      const added = distance - dropped;
      if (!old[i + dropped] || old[i + dropped] !== fresh[j + added]) continue;
      const startsAlike = old[i]?.slice(0, 3) === fresh[j]?.slice(0, 3);
      if (dropped === added || (dropped > 0 && added > 0 && startsAlike)) return "kept";
      return dropped > added ? "dropped" : "added";
    }
  }
  return "kept";
}

/** Returns small changes that turn the old lines into the new, so that breakpoints and the cursor keep their places. */
export function changesBetween(oldLines: readonly string[], freshLines: readonly string[]): ChangeSpec[] {
  const [head, tail] = commonEnds(oldLines, freshLines);
  const [old = [], fresh = []] = [oldLines, freshLines].map((lines) => lines.slice(head, lines.length - tail));
  const [oldSkeletons, freshSkeletons] = [old.map(skeletonOf), fresh.map(skeletonOf)];
  const changes: ChangeSpec[] = [];
  let at = oldLines.slice(0, head).reduce((length, line) => length + line.length + 1, 0);
  // Until a line has been kept, an added or dropped line includes the line end after it, and then the one before it.
  let hasKept = head > 0;
  for (let i = 0, j = 0; i < old.length || j < fresh.length; ) {
    const isLastChance = !hasKept && tail === 0 && (i === old.length - 1 || j === fresh.length - 1);
    let edit = nextEdit(oldSkeletons, freshSkeletons, i, j);
    if (isLastChance && (edit === "dropped" ? i === old.length - 1 : j === fresh.length - 1)) edit = "kept";
    const [line = "", freshLine = ""] = [old[i], fresh[j]];
    const from = hasKept ? at - 1 : at;
    if (edit === "added") changes.push({ from, to: from, insert: hasKept ? `\n${freshLine}` : `${freshLine}\n` });
    else if (edit === "dropped") changes.push({ from, to: from + line.length + 1, insert: "" });
    else changes.push(...withinLine(at, line, freshLine));
    hasKept ||= edit === "kept";
    if (edit !== "dropped") j++;
    if (edit !== "added") [i, at] = [i + 1, at + line.length + 1];
  }
  return changes;
}

const LINE_ENDS = /\r\n?|\n/g;
const UNDO_STEPS = 10_000;

type Settings = Pick<Work, "name" | "dialect">;

const changeSettings = StateEffect.define<Partial<Settings>>();

/** Holds the program's name and dialect, which decide how the text is read. */
export const settings = StateField.define<Settings>({
  create: () => ({ name: "" }),
  update(old, { effects }) {
    const changes = effects.filter((effect) => effect.is(changeSettings)).map(({ value }) => value);
    return changes.length > 0 ? Object.assign({}, old, ...changes) : old;
  },
});

const undoableDialect = invertedEffects.of(({ startState, state }) => {
  const { dialect } = startState.field(settings);
  return dialect === state.field(settings).dialect ? [] : [changeSettings.of({ dialect })];
});

const lineEnd = Facet.define<string, string>({ combine: ([end = "\n"]) => end });

/** Makes the state for a program. The program keeps its kind of line end, unless it mixes several. */
export function createEditorState({ name, text, dialect }: Work, extensions: Extension): EditorState {
  const [first = "\n", other] = new Set(text.match(LINE_ENDS));
  return EditorState.create({
    doc: text,
    extensions: [
      settings.init(() => ({ name, dialect })),
      lineEnd.of(other === undefined ? first : "\n"),
      history({ minDepth: UNDO_STEPS }),
      undoableDialect,
      extensions,
    ],
  });
}

export const contentOf = (state: EditorState): Pick<Work, "text" | "dialect"> => ({
  text: state.doc.sliceString(0, undefined, state.facet(lineEnd)),
  dialect: state.field(settings).dialect,
});

/** Lets an edit by hand change the dialect too, in the same step of Undo. `choose` gives the one for the new text. */
export const dialectOnEdit = (choose: (text: string) => Work["dialect"]): Extension =>
  EditorState.transactionExtender.of((edit) => {
    const isUndo = edit.isUserEvent("undo") || edit.isUserEvent("redo");
    if (!edit.docChanged || isUndo || edit.effects.some((effect) => effect.is(changeSettings))) return null;
    const dialect = choose(edit.newDoc.toString());
    return dialect === edit.startState.field(settings).dialect ? null : { effects: changeSettings.of({ dialect }) };
  });

export const hasOtherContent = (old: EditorState, state: EditorState): boolean =>
  old.doc !== state.doc || old.field(settings).dialect !== state.field(settings).dialect;

/** Brings the state to the work in one step that can be undone. Undo leaves the name alone. */
export function changeTo(state: EditorState, { name, text, dialect }: Work): Transaction {
  return state.update({
    changes: changesBetween(state.doc.toJSON(), text.split(LINE_ENDS)),
    effects: changeSettings.of({ name, dialect }),
    annotations: isolateHistory.of("full"),
  });
}

export const renameTo = (state: EditorState, name: string): Transaction =>
  state.update({ effects: changeSettings.of({ name }) });
