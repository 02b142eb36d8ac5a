import { describe, expect, test } from "vitest";
import { createMachine, run } from "../../src/index.js";
import { Machine } from "../../src/vm/machine.js";
import { Runtime } from "../../src/vm/runtime.js";
import { load } from "../support/engine.js";
import { bundled } from "../support/project.js";

function machineFor(source, host) {
  const program = load(source);
  return new Machine(program, new Runtime({ write() {}, hasKeys: true, ...host }));
}

describe("the machine", () => {
  test("sleeps for what is left of a wait", () => {
    let time = 7000;
    const machine = machineFor("SLEEP 2", { now: () => time });
    expect(machine.run(9)).toEqual({ reason: "sleep", milliseconds: 2000 });
    time += 1500;
    expect(machine.run(9)).toEqual({ reason: "sleep", milliseconds: 500 });
    time += 500;
    expect(machine.run(9)).toEqual({ reason: "ended" });
  });

  test("counts time from the first statement, however long ago it was made", () => {
    let [time, output] = [7000, ""];
    const machine = createMachine("A = 1\nPRINT MILLIS", { write: (text) => (output += text), now: () => time });
    time += 60_000;
    machine.step();
    time += 250;
    machine.run(9);
    expect(output).toBe("250\n");
  });

  test("ends a SLEEP of qbasic at a key, which INKEY$ then gives", () => {
    let output = "";
    const write = (text) => (output += text);
    const machine = machineFor("REM @dialect qbasic\nSLEEP 2: PRINT INKEY$", { write, now: () => 0 });
    expect(machine.run(9)).toEqual({ reason: "sleep", milliseconds: 2000, endsAtKey: true });
    machine.press("k");
    while (machine.run(9).reason === "budget");
    expect(output).toBe("k\n");
  });

  test.each([
    ['1 IF INKEY$="" THEN 1', 10],
    ['1 N=N+1: IF INKEY$="" THEN 1', 0],
    ['1 PRINT "*";: IF INKEY$="" THEN 1', 0],
    ["SLEEP", Infinity],
  ])("running %s lets its host wait %d ms for a key", (source, patience) => {
    const machine = machineFor(source);
    for (let looks = 0; looks < 5; looks++) {
      machine.run(99);
      machine.press("");
    }
    expect(machine.run(99)).toEqual({ reason: "key", patience });
  });
});

test("the library's run takes keys from its answers, and createMachine stops for neither keys nor time", () => {
  expect(run("PRINT INKEY$: INPUT A: SLEEP 99: PRINT A+TIMER", { answers: ["x1"] }).output).toBe("x\n? 1\n100\n");
  expect(createMachine("K$=INKEY$: SLEEP: SLEEP 99").run(99)).toEqual({ reason: "ended" });
});

test("snake ends at the wall, and scores for its food", () => {
  const play = (keys) => run(bundled("snake.bas"), { seed: 1, answers: [keys] });
  const [x, y] = run("PRINT RND(30)+1: PRINT RND(18)+1", { seed: 1 }).output.split("\n").map(Number);
  const toFood = (y < 9 ? "w" : "s").repeat(Math.abs(y - 9)) + (x < 15 ? "a" : "d").repeat(Math.abs(x - 15));
  expect(play(` ${toFood}q`).output).toContain("Game over. Score: 1");
  expect(play(` ${"w".repeat(9)}`).output).toContain("Game over");
  expect(play(` ${"w".repeat(7)}`).diagnostics).toMatchObject([{ code: "end-of-input" }]);
});
