import fs from "node:fs";
import { isolateHistory } from "@codemirror/commands";
import { describe, expect, test } from "vitest";
import { readLink } from "../../src/playground/storage/format.js";
import { openModel, storageOf } from "../support/playground-model.js";

const worldText = (avenues) => `avenues = ${avenues}\nstreets = 2\n`;
const DATA = {
  examples: [{ name: "hurkle.bas", text: "END\n" }],
  worlds: [
    { name: "path1.wld", text: worldText(5) },
    { name: "path2.wld", text: worldText(6) },
  ],
};
const PAUSED = { kind: "paused", inspection: { place: { line: 1 } } };
const MET = { isGood: true, text: "The goal is met." };

const contentOf = ({ work }) => JSON.stringify([work.text, work.dialect]);
const widened = ({ world: { task } }) => ({ ...task, world: { ...task.world, avenues: task.world.avenues + 1 } });
const ownWorldsOf = ({ worlds }) =>
  worlds.entries.flatMap(({ group, saved }) => (group === "Your worlds" ? saved.name : []));

/**
 * Does random things in two tabs. Beside the model it keeps, for each program in the first tab, the list of contents
 * that Undo must go back through, and for each stored program the content that a reload must find.
 */
function wander(seed) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = (list) => list[below(list.length)];
  const [local, session] = [storageOf(), storageOf()];
  let tab = openModel(local, DATA, session);
  const other = openModel(local, DATA).model;
  const stored = new Map();
  let histories = new Map();
  let count = 0;
  const freshText = () => `${pick(["", "", "REM @world path1.wld\n", "REM @world path2.wld\n"])}PRINT ${++count}\n`;
  const keys = () => [...stored.keys(), "first", "example:hurkle.bas"];

  function note() {
    const { model } = tab;
    const history = histories.get(model.key) ?? [];
    if (history.at(-1) !== contentOf(model)) history.push(contentOf(model));
    histories.set(model.key, history);
  }
  /** For what changes the open program, and may so turn a bundled one into one of the user's. */
  const changing = (act) => () => {
    const { key } = tab.model;
    const history = histories.get(key);
    act(tab.model, history);
    histories.delete(key);
    histories.set(tab.model.key, history);
  };
  function reload() {
    for (const [key, history] of histories) {
      if (!stored.has(key)) continue;
      tab.model.choose(key);
      const reached = [contentOf(tab.model)];
      while (tab.undo()) reached.unshift(contentOf(tab.model));
      expect(reached, `seed ${seed}`).toEqual(expect.arrayContaining(history));
      for (const _ of reached.slice(1)) tab.redo();
    }
    const { key } = tab.model;
    tab = openModel(local, DATA, session);
    expect(tab.model.key).toBe(key);
    histories = new Map();
  }
  const actions = [
    changing((model) => {
      const changes = { from: 0, to: below(2) * model.editorState.doc.length, insert: freshText() };
      model.dispatch([model.editorState.update({ changes, annotations: isolateHistory.of("full") })]);
    }),
    changing((model) => model.replace({ text: freshText() })),
    changing((model) => model.replace({ dialect: pick([undefined, "pittman", "68000"]) })),
    changing((model) => model.editFromPrompt(freshText())),
    changing((model) => model.rename(pick(["a.bas", "b", " ", "hurkle.bas"]))),
    changing((model) => model.chooseWorld(pick(model.worlds.entries))),
    changing((model) => model.editWorld(widened(model))),
    changing((model) => (below(2) ? model.removeWorld() : model.renameWorld(pick(["x", "path1"])))),
    changing((model, history) => {
      if (!tab.undo()) return;
      history.pop();
      expect(contentOf(model), `seed ${seed}`).toBe(history.at(-1));
    }),
    changing((model) => {
      other.choose(pick(keys()));
      other.replace({ text: freshText() });
      stored.set(other.key, contentOf(other));
      model.sync();
    }),
    () => tab.model.choose(pick(keys())),
    () => tab.model.load(pick([{ name: "untitled.bas", text: "" }, ...DATA.examples])),
    () => tab.model.add({ name: "a.bas", text: freshText(), dialect: "pittman" }),
    () =>
      tab.model.openFiles([
        { name: "a.bas", text: freshText() },
        { name: "path1.wld", text: worldText(2 + below(2)) },
      ]),
    () => {
      const { model } = tab;
      model.start(false);
      model.run.receiveState({ kind: "running" });
      model.run.receiveState(below(2) ? PAUSED : { kind: "running" });
      ran = [model.key, contentOf(model), model.world];
    },
    () => {
      if (!ran) return;
      tab.model.run.receiveVerdict(MET);
      tab.model.run.receiveState({ kind: "idle" });
      [judged, ran] = [ran, undefined];
    },
    () => {
      reload();
      ran = undefined;
    },
  ];
  let [ran, judged] = [];

  for (let step = 0; step < 80; step++) {
    note();
    pick(actions)();
    const { model } = tab;
    other.sync();
    if (model.isUsersProgram) stored.set(model.key, contentOf(model));
    expect(model.editorState.doc.toString()).toBe(model.work.text);
    const found = new Map(model.programs.readAll().entries.map((entry) => [entry.key, contentOf(entry)]));
    expect(found, `seed ${seed}`).toEqual(stored);
    if (other.isUsersProgram) expect(contentOf(other)).toBe(stored.get(other.key));
    if (model.run.verdict) expect([contentOf(model), model.world], `seed ${seed}`).toEqual(judged.slice(1));
    if (model.run.line) expect([contentOf(model), model.world], `seed ${seed}`).toEqual(ran.slice(1));
  }
  note();
  reload();
}

test("random use loses no text that the user wrote, and shows no run beside another text or world", () => {
  for (let seed = 1; seed <= 40; seed++) wander(seed);
}, 60_000);

describe("what release 2 made", () => {
  // Release 2's page wrote this file. Users hold the like, so it never changes.
  const { links, storage } = JSON.parse(fs.readFileSync(new URL("release-2-work.json", import.meta.url), "utf8"));

  test("its stored programs open whole, each in its own world, and storage is left unchanged", () => {
    const local = storageOf({ ...storage });
    const keys = Object.keys(storage).filter((key) => key.includes(":work:"));
    for (const key of [...keys, ...keys]) {
      const { model, notices } = openModel(local);
      const { work } = JSON.parse(storage[key]);
      model.choose(key);
      expect([model.work, model.editorState.doc.toString(), notices]).toEqual([work, work.text, []]);
      if (work.world) expect(model.world.saved).toMatchObject({ text: work.world.text, goal: work.world.goal });
    }
    expect(local.entries).toMatchObject(storage);
    expect(ownWorldsOf(openModel(local).model).sort()).toEqual(["open.wld", "yard-2.wld", "yard.wld"]);
  });

  test("its links open whole", async () => {
    const { model } = openModel();
    model.add(await readLink(links[0]));
    expect(model.work).toMatchObject({ name: "walk.bas", text: "MOVE: TURN_OFF ' Привет" });
    expect(model.world.task).toMatchObject({ world: { avenues: 3, robot: { bag: 2 } }, goal: { robot: { x: 2 } } });
    model.add(await readLink(links[1]));
    expect(model.work).toEqual({ name: "week3.1", text: "10 PRINT 32767+1\n20 END", dialect: "pittman" });
  });
});

describe("the model", () => {
  test("a run that shows no line goes on after an edit, until it would show one", () => {
    const { model, calls } = openModel();
    const stops = () => calls.filter(([name]) => name === "stop");
    model.start(false);
    model.run.receiveState({ kind: "running" });
    model.replace({ text: "END" });
    expect(stops()).toEqual([]);
    model.run.receiveState(PAUSED);
    expect([stops(), model.run.line]).toEqual([[["stop", expect.stringContaining("program has changed")]], undefined]);
  });

  test.each(["worlds/open.wld", "mine/path1.wld", "path1.json"])(
    "a program that names %s runs in no other world",
    (path) => {
      const { model, calls, notices } = openModel(storageOf(), DATA);
      const runs = () => calls.flatMap(([name, program]) => (name === "run" ? program.task.name : []));
      model.openFiles([{ name: "alone.bas", text: `REM @world ${path}\nMOVE` }]);
      model.start(false);
      expect([runs(), model.sessionProgram.task, model.wholeWork.world]).toEqual([[], undefined, undefined]);
      expect(notices.at(-1).message).toContain(`names ${path}, which is not here`);
      model.openFiles([{ name: "open.wld", text: worldText(3) }]);
      model.start(false);
      expect(runs()).toEqual(["open.wld"]);
    },
  );

  test("a replay stores no world", () => {
    const { model } = openModel(storageOf(), DATA);
    model.replay(widened(model));
    model.replace({ text: "MOVE" });
    expect([model.world.group, model.work.world]).toEqual(["From marking", undefined]);
  });

  test("another tab's change to a world is shown, and no copy is made", () => {
    const local = storageOf();
    const { model } = openModel(local);
    model.editWorld(widened(model));
    const other = openModel(local).model;
    model.editWorld(widened(model));
    other.sync();
    expect([other.world.saved, ownWorldsOf(other)]).toEqual([model.world.saved, ["my-world.wld"]]);
  });

  test("a world is paired with a goal file that the browser has numbered", () => {
    const { model } = openModel();
    model.openFiles([
      { name: "w.wld", text: worldText(3) },
      { name: "w.goal (1).wld", text: "robot = (3, 1)" },
    ]);
    expect(model.world.task.goal.robot).toMatchObject({ x: 3, y: 1 });
  });
});

test("a dialect that the user chose is kept for new programs, and not for opened ones", () => {
  const local = storageOf();
  openModel(local).model.chooseDialect("qbasic");
  const { model } = openModel(local);
  model.load({ name: "untitled.bas", text: "" });
  expect(model.work.dialect).toBe("qbasic");
  model.openFiles([{ name: "old.bas", text: "PRINT 1" }]);
  expect(model.work.dialect).toBeUndefined();
});
