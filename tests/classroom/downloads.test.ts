import { describe, expect, test } from "vitest";
import { readTask } from "../../src/exports/robot.js";
import { Folder } from "../support/command.js";
import { bundled } from "../support/project.js";

const SIZE = "avenues = 3\nstreets = 1\n";
const HALL = `${SIZE}[goal]\nrobot = (2, 1)\n`;
const PROGRAMS = { "good.bas": "MOVE: TURN_OFF", "idle.bas": "TURN_OFF" };

describe("a world that holds its goal", () => {
  test("is judged by run, grade and an exercise, and drawn by world", () => {
    const here = new Folder({
      ...PROGRAMS,
      "worlds/my-world (1).wld": HALL,
      "e.yaml": "tests:\n  - name: home\n    world: worlds\n",
    });
    expect(here.shell("tinybasic good.bas --world worlds/*").err).toContain("The goal is met.");
    expect(here.shell("tinybasic world worlds/*").out).toContain("G");
    const { out, err } = here.run("grade good.bas idle.bas --world worlds");
    expect([out, err]).toEqual([expect.stringMatching(/^PASS good.bas.*\nFAIL idle.bas/), ""]);
    expect(here.run("grade good.bas --exercise e.yaml").status).toBe(0);
    expect(here.run("grade idle.bas --exercise e.yaml").out).toContain("should be at (2, 1)");
  });

  test("gets a note from grade if the goal is empty", () => {
    const here = new Folder({ ...PROGRAMS, "w.wld": `${SIZE}[goal]\n` });
    expect(here.run("grade idle.bas --world w.wld").err).toContain("the world has no goal");
  });

  test("keeps the goal when a run is saved over it", () => {
    const here = new Folder({ ...PROGRAMS, "w.wld": HALL });
    here.run("good.bas --world w.wld --save-world w.wld");
    const { world, goal } = readTask({ name: "w.wld", text: here.read("w.wld") });
    expect([world.robot.x, goal.robot]).toEqual([2, { x: 2, y: 1 }]);
  });
});

describe("a downloaded program", () => {
  const STARTER = bundled("exercises/trail/trail.bas");

  test.each(["11-robot", "12-sensing", "13-sub", "14-trail"])("of the lesson %s runs alone in its world", (name) => {
    const folder = new Folder({ "mine.bas": bundled(`course/${name}/solution.bas`) });
    expect(folder.run("mine.bas").err).toContain("The goal is met.");
  });

  test("of a bundled exercise runs alone, in that exercise's world and against its goal", () => {
    const { status, err } = new Folder({ "Downloads/trail.bas": STARTER }).run("Downloads/trail.bas");
    expect(status).toBe(0);
    expect(err).toContain("so the robot is in open.wld of the bundled exercise trail");
    expect(err).toContain("ended at (3, 2), but should be at (6, 5)");
  });

  test.each([
    ["worlds/open.wld", "open.wld"],
    ["worlds/path1.wld", "path1.wld"],
    ["..\\worlds\\hall.wld", "hall.wld"],
    ["worlds/hall.json", "hall.wld"],
  ])("that names %s runs in the %s beside it, and says so", (named, bare) => {
    const here = new Folder({ "in/p.bas": `REM @world ${named}\nMOVE: TURN_OFF`, [`in/${bare}`]: HALL });
    const { err } = here.run("in/p.bas");
    expect(err).toContain(`so the robot is in in/${bare}`);
    expect(err).toContain("The goal is met.");
  });

  test("prefers the very file that it names, with no note", () => {
    const files = { "p.bas": "REM @world worlds/open.wld\nMOVE: TURN_OFF", "worlds/open.wld": HALL, "open.wld": SIZE };
    const { err } = new Folder(files).run("p.bas");
    expect(err).toContain("The goal is met.");
    expect(err).not.toContain("note");
  });

  test.each([
    ["worlds/hall.wld", {}],
    ["open.wld", {}],
    ["worlds/open.wld", {}],
    ["worlds/walls.wld", {}],
    ["worlds/hurdles.wld", {}],
    ["worlds/13-sub-hurdles.wld", { "worlds/other.wld": HALL }],
  ])("does not run without its %s", (named, files) => {
    const { status, out, err } = new Folder({ "p.bas": `REM @world ${named}\nPRINT 1`, ...files }).run("p.bas");
    expect({ status, out }).toEqual({ status: 2, out: "" });
    expect(err).toMatch(/there is no world file .*; put [\w-]+\.wld beside the program/);
  });

  test("has worlds beside it that do not replace a bundled program's own", () => {
    expect(new Folder({ "path1.wld": HALL }).run("reeborg")).toEqual(new Folder().run("reeborg"));
  });
});

describe("JSON in a folder of worlds", () => {
  test("sheets of marks change nothing in grade or in an exercise", () => {
    const here = new Folder({
      ...PROGRAMS,
      "worlds/w.wld": HALL,
      "worlds/a.json": '{"rows":[["Ada",7]]}',
      "worlds/b.json": '{"rows":30,"Ada":7}',
      "e.yaml": "tests:\n  - name: home\n    world: worlds\n",
    });
    const passed = { status: 0, out: "PASS good.bas: 1 of 1 world passed\n", err: "" };
    expect(here.run("grade good.bas --world worlds")).toEqual(passed);
    expect(here.run("grade good.bas --exercise e.yaml").status).toBe(0);
  });
});
