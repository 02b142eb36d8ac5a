import { isolateHistory } from "@codemirror/commands";
import { expect, test } from "vitest";
import { openModel, storageOf } from "../support/playground-model.js";

const lessonOf = (id, text = "REM start") => ({
  id,
  title: id,
  starter: { name: "main.bas", text },
  exercise: { path: "exercise.yaml", files: [], folders: [] },
});
const [A, B] = [lessonOf("a"), lessonOf("b")];
const PLAIN = { lessons: [A, B], exercises: [] };

test("only a newcomer to a page without a program opens on the course", () => {
  const own = { "tinybasic:work:1": JSON.stringify({ version: 1, work: { name: "old.bas", text: "END" } }) };
  const opened = (entries, more) => openModel(storageOf(entries), { ...PLAIN, ...more }).model.work.name;
  expect(opened({})).toBe("main.bas");
  expect(opened({}, { work: { name: "given.bas", text: "" } })).toBe("given.bas");
  expect(opened({ ...own })).toBe("welcome.bas");
  expect(opened({ ...own, "tinybasic:open:83yvms": "tinybasic:work:1" })).toBe("old.bas");
});

test("work on a students' page of release 2 opens as its lesson's, even once the page has more lessons", () => {
  const entry = { origin: { page: "b", name: "main.bas" }, version: 1, work: { name: "mine.bas", text: "END" } };
  const local = storageOf({ "tinybasic:work:1": JSON.stringify(entry), "tinybasic:open:b": "tinybasic:work:1" });
  expect(openModel(local, { lessons: [B] }).model.work.name).toBe("mine.bas");
  const { model, notices } = openModel(local, { lessons: [A, B] });
  expect([model.work.text, notices]).toEqual(["REM start", []]);
  model.openLesson(B);
  expect(model.work.name).toBe("mine.bas");
});

test("two tabs share a lesson's work and progress, which outlast a change to its starter", () => {
  const local = storageOf({ "tinybasic:lesson:a": '{"version":1,"later":7}' });
  const [one, other] = [openModel(local, PLAIN).model, openModel(local, PLAIN).model];
  one.replace({ text: "PRINT 1" });
  other.sync();
  expect(other.work.text).toBe("PRINT 1");
  one.recordMarking(A, "PRINT 1", true);
  other.recordMarking(A, "PRINT 2", false);
  const stored = { version: 1, later: 7, work: one.key, tried: true, done: true };
  expect(JSON.parse(local.getItem("tinybasic:lesson:a"))).toEqual(stored);
  const { model } = openModel(local, { ...PLAIN, lessons: [lessonOf("a", "REM reworded")] });
  expect([model.lesson.id, model.work.text]).toEqual(["a", "PRINT 1"]);
});

test.each(['{"version":2}', "{damaged"])("progress that is stored as %s is left as it is", (text) => {
  const local = storageOf({ "tinybasic:lesson:a": text });
  const { model } = openModel(local, PLAIN);
  model.recordMarking(A, "END", true);
  expect([model.progress.of(A).done, local.getItem("tinybasic:lesson:a")]).toEqual([true, text]);
});

test("starting a lesson again keeps a copy of the work, which is not taken for the lesson's", () => {
  const local = storageOf();
  const { model } = openModel(local, PLAIN);
  model.replace({ text: "PRINT 1" });
  model.restartLesson();
  const later = openModel(local, PLAIN).model;
  later.openLesson(A);
  expect(later.work.text).toBe("REM start");
  expect(later.listed.map(({ work }) => work.text)).toEqual(["REM start", "PRINT 1"]);
});

test("a REM @dialect line that a learner types overrides the lesson's dialect, until it is deleted or undone", () => {
  const { model, undo, redo } = openModel(storageOf(), { lessons: [{ ...A, dialect: "standard" }] });
  const line = "REM @dialect qbasic\n";
  const edit = (changes) => () =>
    model.dispatch([model.editorState.update({ changes, annotations: isolateHistory.of("full") })]);
  const [write, erase] = [edit({ from: 0, insert: line }), edit({ from: 0, to: line.length })];
  for (const [act, dialect] of [
    [write, undefined],
    [undo, "standard"],
    [redo, undefined],
    [erase, "standard"],
    [write, undefined],
    [() => model.chooseDialect("pittman"), "pittman"],
    [edit({ from: 0, insert: "1 " }), "pittman"],
    [edit({ from: 0, to: line.length + 2 }), "pittman"],
    [undo, "pittman"],
    [() => model.editFromPrompt("1 REM @dialect 68000"), undefined],
  ]) {
    act();
    expect(model.work.dialect, model.work.text).toBe(dialect);
  }
});
