import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { createSession } from "../../src/exports/session.js";
import { serveSession } from "../../src/playground/worker/server.js";
import { ROOT } from "../support/project.js";

const filesIn = (folder) =>
  fs
    .readdirSync(path.join(ROOT, folder))
    .filter((name) => /\.(bas|wld)$/.test(name))
    .map((name) => ({ name, text: fs.readFileSync(path.join(ROOT, folder, name), "utf8") }));
const files = [...filesIn("programs"), ...filesIn("programs/worlds")];

function open(host = {}, options = {}) {
  let screen = "";
  const seen = { states: [], scenes: [], verdicts: [], edits: [], asked: [] };
  const session = createSession(
    {
      write(text) {
        screen += text;
      },
      ask: (request) => seen.asked.push(request),
      state: (state) => seen.states.push(state),
      scene: (scene, line) => seen.scenes.push([scene.outcome.world.robot.x, line]),
      verdict: (verdict) => seen.verdicts.push(verdict),
      edited: (text) => seen.edits.push(text),
      ...host,
    },
    { files, seed: 1, ...options },
  );
  /** What has been written since the last call, once the session rests. */
  const shown = async (resting) => {
    await resting;
    const text = screen;
    screen = "";
    return text;
  };
  const pausedAt = () => seen.states.at(-1).inspection?.place.line;
  return { session, seen, shown, pausedAt, type: (line) => shown(session.enter(line)) };
}

test("the prompt sees the variables and procedures of a text without numbers, and leaves the text alone", async () => {
  const { session, seen, shown, type } = open();
  const text = "X = 6\n\nPRINT TWICE(X);\nFUNCTION TWICE(N)\n  TWICE = N * 2\nEND FUNCTION";
  expect(await shown(session.run({ text }))).toBe("12\n");
  expect(await type("PRINT TWICE(X + 1)")).toBe("14\n");
  expect(await type("VARS")).toBe("X = 6\n");
  expect(await type("LIST")).toContain("  TWICE = N * 2\n");
  expect(await type("10 PRINT")).toContain("change it in the editor");
  expect(await type("2+2")).toContain("put PRINT before it");
  expect(await type("RUN")).toBe("12\n");
  expect(seen.edits).toEqual([]);
});

test("places are rows of the text, even when its lines are out of order", async () => {
  const { session, seen, shown, type } = open();
  const text = "20 PRINT 1/X\n\n10 X=0\n";
  expect(await shown(session.run({ name: "a.bas", text }))).toMatch(/^a\.bas:1:\d+: error: .*zero/m);
  expect(await type("DELETE 10")).toContain("out of order");
  expect(await shown(session.run({ text: "REM @world none\nMOVE" }))).toMatch(/^program\.bas:1:\d+: error: .*none/);
  expect(await shown(session.run({ text: "PRINT 1\nPRINT (" }))).toMatch(/^program\.bas:2:\d+: error/);
  expect(seen.edits).toEqual([]);
});

test("a world in one folder is not taken for its namesake in another", async () => {
  const world = { text: "avenues = 3\nstreets = 1" };
  const { session, shown } = open({}, { files: ["worlds/a.wld", "b.wld"].map((name) => ({ ...world, name })) });
  const runIn = (name) => shown(session.run({ text: `REM @world ${name}\nPRINT "ran"` }));
  for (const name of ["a", "a.wld", "worlds/a.wld", "mine/b.wld"]) expect(await runIn(name)).toBe("ran\n");
  expect(await runIn("mine/a.wld")).toContain('no bundled world is called "mine/a.wld"');
});

test("a robot whose world is missing does not stay in the last one", async () => {
  const { session, shown, type } = open({}, { files: [{ name: "a.wld", text: "avenues = 1\nstreets = 1" }] });
  expect(await shown(session.run({ text: "REM @world a\nPRINT FRONT_IS_CLEAR" }))).toBe("0\n");
  await shown(session.run({ text: "REM @world none" }));
  expect(await type("PRINT FRONT_IS_CLEAR")).toMatch(/^1$/m);
});

test("RUN in the page finds a bundled world only under worlds/", async () => {
  const posted = [];
  const obey = serveSession({ examples: [], worlds: filesIn("programs/worlds") }, ({ values }) =>
    posted.push(values[0]),
  );
  for (const [folder, shown] of [
    ["worlds", "ran\n"],
    ["mine", expect.stringContaining('no bundled world is called "mine/path1.wld"')],
  ]) {
    obey({ kind: "offer", values: [{ text: `REM @world ${folder}/path1.wld\nPRINT "ran"` }] });
    obey({ kind: "enter", values: ["RUN"] });
    await expect.poll(() => posted).toContainEqual(shown);
  }
});

test("each run has its own dialect", async () => {
  const { session, shown } = open();
  const text = "10 PRINT 32767+1\n20 END";
  expect(await shown(session.run({ text, dialect: "pittman" }))).toBe("-32768\n");
  expect(await shown(session.run({ text }))).toBe("32768\n");
});

test("the host is told once of each edit at the prompt", async () => {
  const { session, seen, type } = open();
  session.offer({ text: "' top\n10 PRINT 1" });
  for (const line of ["10 PRINT 1", "20 PRINT 2", "LIST", "NEW", "UNDO"]) await type(line);
  const both = "' top\n10 PRINT 1\n20 PRINT 2\n";
  expect(seen.edits).toEqual([both, "", both]);
  await type('LOAD "mugwump"');
  expect(seen.edits.at(-1)).toMatch(/mugwump/i);
  expect(await type('SAVE "a.bas"')).toContain("no disk");
  expect(await type('LOAD "mine"')).toContain("no disk");
  await type("BYE");
  expect(await type("PRINT 3")).toBe("3\n");
});

test.each(["standard", "pittman", "palo-alto", "68000"])(
  "a late answer changes no guarded %s program",
  async (dialect) => {
    const { session, seen, type } = open({}, { guarded: true });
    await session.run({ text: "4 REM\n5 REM\n40 INPUT A\n47 END\n", dialect });
    await type("1");
    const answers = [
      "40",
      " 40 ",
      "4,7",
      "4 7",
      "4.5",
      "4;7",
      "4:",
      "5 PLEASE",
      "5 go north",
      "5 END",
      "5 remain",
      "5?",
    ];
    for (const answer of answers) expect(await type(answer), answer).toContain("no longer asking for an answer");
    await type("LIST");
    expect(await type("40")).toContain("DELETE 40 removes that line");
    for (const answer of ["4,7", "4 7", "5 go north", "5 PLEASE"])
      expect(await type(answer), answer).toContain("error");
    expect(seen.edits).toEqual([]);
    for (const line of ["5 END", "DELETE 4"]) await type(line);
    expect(seen.edits.at(-1)).toBe("5 END\n40 INPUT A\n47 END\n");
  },
);

test("a host that opens and saves is given NEW, LOAD and SAVE, and the text is left alone", async () => {
  const [opened, saved] = [[], []];
  const { session, seen, type } = open({ opened: (file) => opened.push(file), saved: (name) => saved.push(name) });
  session.offer({ text: "10 PRINT 1" });
  for (const line of ["SAVE", 'SAVE "a.bas"', "LOAD snake", "NEW", "UNDO"]) await type(line);
  expect(saved).toEqual([undefined, "a.bas"]);
  expect(opened).toEqual([files.find(({ name }) => name === "snake.bas"), { name: "program.bas", text: "" }]);
  expect(seen.edits).toEqual([]);
  await type("20 PRINT 2");
  expect(seen.edits).toEqual(["20 PRINT 2\n"]);
});

test.each([
  ["' a\n\nDATA 1\nPRINT 1", 1, 4],
  ["PRINT F(1)\nFUNCTION F(N)\n' a\nF = N\nEND FUNCTION", 2, 4],
  ["S\nEND\n' a\nSUB S\nPRINT 1\nEND SUB", 3, 5],
  ["GOTO there\nthere:\nPRINT 1", 2, 3],
  ["30 PRINT 3\n10 REM\n20 PRINT 2", 2, 3],
  ["20 PRINT 2\n10 REM\n30 PRINT 3", 2, 1],
])("in %j, a breakpoint on line %i moves to line %i", async (text, from, to) => {
  const moves = [];
  const { session, pausedAt } = open({ breakpointsMoved: (lines) => moves.push(lines) });
  session.setBreakpoints([from]);
  await session.run({ text });
  expect([pausedAt(), moves]).toEqual([to, [[to]]]);
});

test("BREAK on a procedure's head moves to its first statement", async () => {
  const { session, type } = open();
  session.offer({ text: "5 S\n10 SUB S\n20 PRINT 1\n30 END SUB" });
  expect(await type("BREAK 10")).toContain("the breakpoint is at line 20");
  expect(await type("RUN")).toBe("Paused. Next: 20 PRINT 1\n");
});

test("a run can be held, stepped, broken into and continued", async () => {
  const { session, seen, shown, type, pausedAt } = open();
  await session.run({ text: "A = 1: B = 2\nSHOW A\nSTOP\nPRINT B\nSUB SHOW(N)\nPRINT N\nEND SUB" }, { paused: true });
  expect(pausedAt()).toBe(1);
  expect(await shown(session.step())).toBe("");
  expect(seen.states.at(-1).inspection.globals.variables).toEqual([{ name: "A", value: 1 }]);
  session.setBreakpoints([6]);
  await shown(session.resume());
  expect(pausedAt()).toBe(6);
  expect(await type("PRINT N")).toBe("1\n");
  expect(await type("VARS")).toContain("SUB SHOW, called from line 2");
  await type("CONT");
  expect(pausedAt()).toBe(4);
  expect(await shown(session.resume())).toBe("2\n");
  expect(seen.states.at(-1)).toEqual({ kind: "idle" });
});

test("an endless loop can be paused, given a breakpoint, stopped and replaced", async () => {
  const { session, seen, shown, type, pausedAt } = open();
  const running = async () => {
    await expect.poll(() => seen.states.at(-1).kind).toBe("running");
  };
  const text = "DO\nX = 1\nY = 2\nLOOP";
  session.run({ text });
  await running();
  await session.pause();
  expect(seen.states.at(-1).kind).toBe("paused");
  const resumed = session.resume();
  await running();
  session.setBreakpoints([3]);
  await resumed;
  expect(pausedAt()).toBe(3);
  session.setBreakpoints([]);
  session.resume();
  await running();
  await shown(session.stop());
  expect(seen.states.at(-1).kind).toBe("idle");
  expect(await type("PRINT X")).toBe("1\n");
  expect(await type("CONT")).toContain("no run is paused");
  session.run({ text: "SLEEP 1000" });
  await running();
  expect(await shown(session.run({ text: "PRINT 5" }))).toMatch(/interrupted\n.*\n5\n$/s);
});

test("INPUT, keys and the screen's words reach the host, but a program's own escapes do not", async () => {
  const { session, seen, shown } = open();
  await shown(session.run({ text: 'INPUT A\nDO: K$ = INKEY$: LOOP WHILE K$ = ""\nPRINT A; MID$(K$, 2)' }));
  expect(seen.asked.at(-1).what).toBe("answer");
  const answered = session.enter("4");
  session.press("\x1b[A");
  expect(await shown(answered)).toBe("4H\n");
  const drawn = await shown(session.run({ text: "CLS: LOCATE 2, 3: COLOR 4: PRINT CHR$(27): BEEP" }));
  expect(drawn).toBe("\x1b[H\x1b[2J\r\x1b[2d\x1b[3G\x1b[31m\uFFFD\n\x07\x1b[0m");
});

test("CONT puts back the run's colours and cursor, whatever direct lines have set meanwhile", async () => {
  const { session, shown, type } = open();
  const paused = await shown(session.run({ text: '10 COLOR 4, 1: COLOR 2: LOCATE ,,0: STOP\n20 PRINT "on"' }));
  expect(paused).toContain("\x1b[0m\x1b[?25hStopped");
  expect(await type("COLOR 6")).toBe("\x1b[33m\x1b[0m");
  expect(await type("CONT")).toBe("\x1b[32m\x1b[44m\x1b[?25lon\n\x1b[0m\x1b[?25h");
  expect(await type("GOTO 20")).toBe("on\n");
});

test("in a paced run, each action gives a scene with its line, and the end says whether the goal is met", async () => {
  const { session, seen } = open();
  session.setPace(1);
  await session.run({ text: "FOR I = 1 TO 2\nMOVE\nNEXT\nTURN_OFF" });
  expect(seen.scenes).toContainEqual([2, 2]);
  expect(seen.scenes).toContainEqual([3, 2]);
  expect(seen.scenes.at(-1)).toEqual([3, undefined]);
  expect(seen.verdicts).toEqual([{ isGood: true, text: "Reeborg turned itself off after 3 actions." }]);
  session.setPace(0);
  await session.run(files.find(({ name }) => name === "reeborg.bas"));
  expect(seen.verdicts.at(-1)).toEqual({ isGood: true, text: "The goal is met." });
});

test("a loop in which the robot only uses its sensors is shown as it runs", async () => {
  const { session, seen } = open();
  session.run({ text: "\nWHILE FRONT_IS_CLEAR: WEND" });
  await expect.poll(() => seen.scenes).toContainEqual([1, 2]);
  await session.stop();
  expect(seen.verdicts).toEqual([{ isGood: false, text: "The run was interrupted after 0 actions." }]);
});

test("endless output waits for a page that draws nothing, and can still be stopped", async () => {
  const posted = [];
  const obey = serveSession({ examples: [], worlds: [] }, (message) => posted.push(message));
  // A run that is stopped in the middle of a line also gets a line end, before the report of where it stopped.
  const outputs = () => posted.filter(({ kind, values }) => /write|report/.test(kind) && values[0] !== "\n").length;
  obey({ kind: "run", values: [{ name: "a.bas", text: "10 PRINT 1: GOTO 10" }] });
  await expect.poll(outputs).toBe(2);
  obey({ kind: "drawn", values: [] });
  await expect.poll(outputs).toBe(3);
  obey({ kind: "stop", values: [] });
  await expect.poll(() => posted.at(-1).kind).toBe("ask");
  expect(outputs()).toBe(4);
});
