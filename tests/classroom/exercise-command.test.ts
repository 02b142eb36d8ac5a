import fs from "node:fs";
import { expect, test } from "vitest";
import { Folder } from "../support/command.js";
import { bundled } from "../support/project.js";

test("exercise with no arguments lists each exercise with its title", () => {
  const { status, out } = new Folder().run("exercise");
  expect([status, out.match(/^\w+(?= {2,}[A-Z])/gm)]).toEqual([0, ["mundane", "rpsls", "trail"]]);
  expect(out).toMatch(/^01-print +[A-Z]/m);
});

test.each(["mundane", "rpsls", "trail"])("%s is copied with its task, and a starter that has no fault", (name) => {
  const folder = new Folder();
  expect(folder.run(`exercise ${name}`).status).toBe(0);
  const files = folder.names(name).filter((file) => file !== "worlds");
  expect(files).toEqual(["exercise.yaml", `${name}.bas`, "task.md"].sort());
  for (const file of files)
    expect(folder.read(`${name}/${file}`)).toBe(bundled(`exercises/${name}/${file}`).replace(/^solution: .*\n/m, ""));
  expect(folder.run(`check ${name}/${name}.bas`)).toMatchObject({ status: 0, err: "" });
});

test("a copy marks as the original does, but has no solution to check", () => {
  const folder = new Folder();
  folder.run("exercise trail copy");
  expect(folder.run("grade reeborg --exercise copy").status).toBe(0);
  expect(folder.run("exercise --check copy")).toMatchObject({ status: 1, out: expect.stringContaining("no solution") });
});

test("the blank exercise is copied with its solution, and passes its check although a slip survives", () => {
  const folder = new Folder();
  folder.run("exercise blank mine");
  const { status, out } = folder.run("exercise --check mine/exercise.yaml");
  expect(status).toBe(0);
  expect(out).toMatch(/^mine.solution\.bas:4: .*">=".*\nThe tests caught \d+ of \d+ slips\.\n$/m);
});

test("the copied starter finds its world", () => {
  const folder = new Folder();
  folder.run("exercise TRAIL term/week3");
  expect(folder.run("run term/week3/trail.bas").err).toContain("Reeborg is at (3, 2)");
});

test("if a name is taken, nothing is written", () => {
  const folder = new Folder({ "work/trail.bas": "mine" });
  expect(folder.run("exercise trail work")).toMatchObject({ status: 2, err: expect.stringContaining("trail.bas") });
  expect([folder.names("work"), folder.read("work/trail.bas")]).toEqual([["trail.bas"], "mine"]);
});

test.each(["work", "work/new/deep"])(
  "a failed write to %s leaves nothing behind, so the copy can be tried again",
  (target) => {
    const folder = new Folder({ "work/notes.txt": "mine" });
    const failed = folder.shell(`trap "" XFSZ; ulimit -f 1; tinybasic exercise trail ${target}`);
    expect(failed).toMatchObject({ status: 2, err: expect.stringContaining("nothing was copied") });
    expect(folder.names("work")).toEqual(["notes.txt"]);
    expect(folder.run(`exercise trail ${target}`).status).toBe(0);
  },
);

test("exercise does not write through a broken symbolic link", () => {
  const folder = new Folder();
  fs.symlinkSync("elsewhere", folder.at("task.md"));
  expect(folder.run("exercise rpsls .").status).toBe(2);
  expect(folder.names()).not.toContain("elsewhere");
});

test.each([
  ["trial", "did you mean trail?"],
  ["../worlds", "tinybasic exercise lists them"],
  ["print", "did you mean 01-print?"],
  ["trail a b", "too many arguments"],
  ["--check trail a", "too many arguments"],
  ["--check trial", "did you mean trail?"],
  ["trail notes", "cannot make the folder notes"],
])("exercise %s is refused with its cause", (operands, cause) => {
  const folder = new Folder({ notes: "" });
  expect(folder.run(`exercise ${operands}`)).toMatchObject({ status: 2, err: expect.stringContaining(cause) });
  expect(folder.names()).toEqual(["notes"]);
});
