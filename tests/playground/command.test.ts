import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { describe, expect, test, vi } from "vitest";
import { mark, unpackExercise } from "../../src/exports/robot.js";
import { readWorldFile } from "../../src/robot/formats/world-files.js";
import { Folder } from "../support/command.js";
import { servePlayground } from "../support/playground.js";
import { bundled, ROOT } from "../support/project.js";

const WORLD = "avenues = 3\nstreets = 2\nrobot = (1, 1, 'E', 0)\nwalls = []\nbeepers = {}\n";
const GOAL = "robot = (2, 1)\n";
const ROBOT_FILES = { "a/p.bas": "REM @world w.wld\nMOVE\nTURN_OFF\n", "a/w.wld": WORLD, "a/w.goal.wld": GOAL };

const dataIn = (html) => JSON.parse(/<script type="application\/json" id="data">(.*?)<\/script>/s.exec(html)[1]);

function written(args, folder = new Folder(), input = "") {
  const { status, err } = folder.run(`playground ${args} -o page.html`, input);
  expect(status, err).toBe(0);
  const html = folder.read("page.html");
  const data = dataIn(html);
  const [{ exercise, starter } = {}] = data.exercises ? [] : (data.lessons ?? []);
  return { html, err, exercise, work: starter, ...data };
}

describe("the page that the command writes", () => {
  test("it holds the bundled programs and worlds", () => {
    const { examples, worlds, work, exercise } = written("");
    expect(examples).toContainEqual({ name: "mugwump.bas", text: bundled("mugwump.bas") });
    expect(worlds).toContainEqual({ name: "path1.goal.wld", text: bundled("worlds/path1.goal.wld") });
    expect([work, exercise]).toEqual([undefined, undefined]);
  });

  test("it holds a named file with its world and goal, but not the path of its folder", () => {
    const folder = new Folder(ROBOT_FILES);
    const { work, html } = written(folder.at("a/p.bas"), folder);
    const world = { name: "w.wld", text: expect.stringContaining("avenues = 3"), goal: GOAL };
    expect(work).toEqual({ name: "p.bas", text: ROBOT_FILES["a/p.bas"], world });
    expect(html).not.toContain(folder.path);
  });

  test.each([
    ["reeborg", { name: "reeborg.bas", world: { name: "path1.wld" } }],
    ["reeborg --world path3", { name: "reeborg.bas", world: { name: "path3.wld" } }],
    ["--world path2", { text: "", world: { name: "path2.wld" } }],
    ["- --dialect Pittman", { name: "program.bas", text: "10 PR 1", dialect: "pittman" }],
  ])("it opens on the program and world that the arguments %s name", (args, work) => {
    expect(written(args, new Folder(), "10 PR 1").work).toMatchObject(work);
  });

  test.each(["missing.wld", "bad.wld"])(
    "it opens without the program's world if that world, %s, cannot be read",
    (world) => {
      const { work, err } = written("p.bas", new Folder({ "p.bas": `REM @world ${world}`, "bad.wld": "robot = (" }));
      expect(work).toEqual({ name: "p.bas", text: `REM @world ${world}` });
      expect(err).toContain("warning: the page opens without its world");
    },
  );

  test.each([
    ["trail", "reeborg.bas"],
    ["mundane", "mundane.bas"],
    ["rpsls", "rpsls.bas"],
  ])("it holds the exercise %s, and leaves out the solution %s", (name, solution) => {
    const { examples, exercise, work, html } = written(`--exercise ${name}`);
    const { marks, outOf } = mark({ name: solution, text: bundled(solution) }, unpackExercise(exercise));
    expect(marks).toBeGreaterThanOrEqual(outOf);
    expect(examples.map(({ name }) => name)).not.toContain(solution);
    expect(examples.map(({ name }) => name)).toContain("hurkle.bas");
    expect(work.text).toBe(bundled(`exercises/${name}/${name}.bas`));
    expect(html).not.toContain(ROOT);
  });

  test("it holds several exercises in the order given, each once, and no example that solves any of them", () => {
    const { lessons, examples } = written("--exercise rpsls --exercise 01-print --exercise trail --exercise RPSLS");
    expect(lessons.map(({ starter }) => starter.name)).toEqual(["rpsls.bas", "sign.bas", "trail.bas"]);
    expect(lessons.map(({ exercise }) => unpackExercise(exercise).solution)).toEqual([undefined, undefined, undefined]);
    expect(examples.filter(({ name }) => /rpsls|reeborg/.test(name))).toEqual([]);
    expect(lessons[1].id).toBe("course/print");
  });

  test("it stores an exercise's work under the hash that release 2 used", () => {
    const yaml = "title: T\nstarter: s.bas\ntests:\n  - name: t\n    rules: [comments]\n";
    const { lessons } = written("--exercise e.yaml", new Folder({ "e.yaml": yaml, "s.bas": "REM @world path1" }));
    expect(lessons[0].id).toBe("1k5g4zq");
  });

  test("it holds a teacher's exercise without its comments, its paths or the files beside it", () => {
    const folder = new Folder({
      "private/a/w.wld": WORLD,
      "private/a/w.goal.wld": GOAL,
      "e/answer.bas": "REM private",
    });
    folder.write("e/start.bas", "REM @world path1\n");
    folder.write(
      "e/e.yaml",
      `# private\nstarter: start.bas\ntests:\n  - name: near # private\n    world: [${folder.at("private/a/w.wld")}, ../private/a/]\n  # private\n  - name: far\n    world: path1\n`,
    );
    const { exercise, work, html } = written(`--exercise ${folder.at("e/e.yaml")}`, folder);
    expect(JSON.stringify(dataIn(html))).not.toMatch(/private|tinybasic-test/);
    expect(work).toMatchObject({ name: "start.bas", world: { name: "path1.wld" } });
    const { tests } = mark({ name: "p.bas", text: "MOVE\nTURN_OFF" }, unpackExercise(exercise));
    expect(tests.map(({ name, marks }) => `${name} ${marks}`)).toEqual(["near 1", "far 0"]);
  });

  test("it holds a folder's worlds as they are marked, and nothing else from the folder or its files", () => {
    const reeborg = {
      rows: 1,
      cols: 4,
      robots: [{ x: 1, y: 1 }],
      tiles: { "3,1": ["water"], "4,1": ["mud"] },
      goal: { position: { x: 2, y: 1 } },
      editor: "private",
      onload: ["private()"],
    };
    const files = {
      "w/private.json": '[{"student": "private", "marks": 3}]',
      "w/private.goal.wld": GOAL,
      "w/a.wld": `# private\n${WORLD}`,
      "w/a.goal.wld": `${GOAL}# private\n`,
      "w/b.w": "# private\nDimension: (3, 1)\nKarel: (1, 1); east\n",
      "w/b_end.w": "# private\nDimension: (3, 1)\nKarel: (2, 1); east\n",
      "w/c.json": JSON.stringify(reeborg),
      "w/d.json": `# private\n${JSON.stringify({ ...reeborg, objects: { "1,1": { token: "1-99" } } })}`,
    };
    const folder = new Folder({
      ...files,
      "private/notes": "",
      "e/e.yaml": "tests:\n  - name: t\n    World: [../w, ./../private/../w/a.wld]\n",
    });
    const { exercise } = written("--exercise e/e.yaml", folder);
    expect(JSON.stringify(exercise)).not.toContain("private");
    const drawn = (file) => [1, 2, 3].map(file.draw).map(({ world, goal }) => ({ world, goal }));
    const shelf = { read: (name) => files[name] };
    const originals = ["a.wld", "b.w", "c.json", "d.json", "a.wld"].map((name) =>
      readWorldFile(`w/${name}`, files[`w/${name}`], shelf),
    );
    expect(unpackExercise(exercise).tests[0].worlds.map(drawn)).toEqual(originals.map(drawn));
  });
});

test.each([
  ["a/p.bas -o a/p.bas", "-o would overwrite a/p.bas"],
  ["a/p.bas -o a/../a/w.wld", "-o would overwrite a/w.wld"],
  ["a/p.bas -o a/w.goal.wld", "-o would overwrite a/w.goal.wld"],
  ["--exercise e.yaml -o e.yaml", "-o would overwrite e.yaml"],
  ["--exercise e.yaml -o a/w.wld", "-o would overwrite a/w.wld"],
  ["missing.bas -o a/p.bas", "cannot read missing.bas"],
  ["--world missing -o a/p.bas", "cannot read missing"],
  ["--exercise trial -o a/p.bas", "there is no exercise trial"],
  ["a/p.bas --exercise course -o x.html", "not with several"],
  ["--play -o x.html", "--play needs the file"],
  ["-o nowhere/page.html", "cannot write nowhere/page.html"],
  ["--port 65536", "from 0 to 65535"],
])("playground %s is refused, and nothing changes", (args, message) => {
  const files = { ...ROBOT_FILES, "e.yaml": "tests:\n  - name: t\n    world: a/w.wld\n" };
  const folder = new Folder(files);
  expect(folder.run(`playground ${args}`)).toEqual({ status: 2, out: "", err: expect.stringContaining(message) });
  for (const [name, text] of Object.entries(files)) expect(folder.read(name)).toBe(text);
});

test("a program named playground runs with the run command", () => {
  expect(new Folder({ playground: "PRINT 6*7" }).run("run playground").out).toBe("42\n");
});

test("running a program loads nothing that only the playground needs", () => {
  const probe = 'process.on("exit", () => console.log(process.moduleLoadList.join(), Object.keys(require.cache)));';
  const folder = new Folder({ "probe.cjs": probe, "p.bas": "PRINT 1" });
  const { out } = folder.run("run p.bas", "", { env: { ...folder.env, NODE_OPTIONS: "--require ./probe.cjs" } });
  expect(out).toContain("NativeModule fs");
  expect(out).not.toMatch(/NativeModule (http|child_process)\b|yaml/);
});

describe("the server", () => {
  async function statusOf(url, options) {
    const [response] = await once(http.request(url, options).end(), "response");
    return response.resume().statusCode;
  }

  test("it serves only the page, and stops at Ctrl-C", async () => {
    const folder = new Folder(ROBOT_FILES);
    const { child, url } = await servePlayground(folder, "--no-open a/p.bas");
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect(await (await fetch(url)).text()).toBe(written("a/p.bas", folder).html);
    for (const [options, status] of [
      [{ path: "/?from=course" }, 200],
      [{ method: "HEAD" }, 200],
      [{ headers: { host: `localhost:${new URL(url).port}` } }, 200],
      [{ path: "/a/p.bas" }, 404],
      [{ path: "/../package.json" }, 404],
      [{ method: "POST" }, 405],
      [{ headers: { host: "localhost.example" } }, 403],
    ]) {
      expect([options, await statusOf(url, options)]).toEqual([options, status]);
    }
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([0, null]);
  });

  test("it says when its port is in use", async () => {
    const folder = new Folder();
    const { port } = new URL((await servePlayground(folder)).url);
    const err = expect.stringMatching(`port ${port} is in use.*--port`);
    expect(folder.run(`playground --port ${port}`)).toEqual({ status: 2, out: "", err });
  });

  test("it gives its address to the browser", async () => {
    const folder = new Folder({ browser: '#!/bin/sh\necho "$@" > opened' });
    fs.chmodSync(folder.at("browser"), 0o755);
    folder.env.BROWSER = folder.at("browser");
    const { url } = await servePlayground(folder, "");
    await vi.waitFor(() => expect(folder.read("opened")).toBe(`${url}\n`), 60_000);
  });

  test("it keeps serving if there is no browser", async () => {
    const folder = new Folder();
    folder.env.BROWSER = folder.at("missing");
    expect(await statusOf((await servePlayground(folder, "")).url)).toBe(200);
  });
});
