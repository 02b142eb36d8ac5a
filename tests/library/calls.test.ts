import { expect, test } from "vitest";
import { createSession } from "../../src/exports/session.js";
import { createMachine, formatDiagnostic } from "../../src/index.js";

const PROGRAM = `DIM SHARED TOTAL, SEEN(20)
TOTAL = 100
PRINT STR$(6) + ASK$("main", 2) + STR$(DEEP(3))
FUNCTION ADD(N): TOTAL = TOTAL + N: SEEN(20) = N: ADD = TOTAL: END FUNCTION
FUNCTION ASK$(WHO$, N)
  DIM KEPT(3): KEPT(1) = N: NOTE$ = NOTE$ + "!"
  IF N > 0 THEN INPUT A$
  ASK$ = WHO$ + A$ + NOTE$ + STR$(KEPT(1))
END FUNCTION
FUNCTION DEEP(N)
  T$ = STR$(N): IF N <= 0 THEN INPUT X: RETURN 1 / X
  DEEP = DEEP(N - 1) + VAL(T$)
END FUNCTION
SUB SPIN: DO: LOOP: END SUB
SUB QUIT: END: END SUB
SUB FILL(A()): END SUB`;

function load(source = PROGRAM, options = {}) {
  const screen = { text: "" };
  const machine = createMachine(source, { prompts: false, write: (text) => (screen.text += text), ...options });
  expect(machine.errors).toEqual([]);
  return { machine, screen };
}

const returned = (value) => ({ reason: "returned", value });

function finish(machine, answer, stop = machine.run(1000)) {
  if (stop.reason === "input") machine.answer(answer);
  return ["input", "budget"].includes(stop.reason) ? finish(machine, answer) : stop;
}

test("calls share the variables before, during and after the main program", () => {
  const { machine } = load();
  expect([machine.call("add", 1), machine.call("ADD", 2)]).toEqual([returned(1), returned(3)]);
  expect(machine.inspect().globals.variables).toEqual([{ name: "TOTAL", value: 3 }]);
  expect(machine.run(1000).reason).toBe("input");
  expect(machine.call("ADD", 5)).toEqual(returned(105));
  expect(finish(machine, "1").reason).toBe("ended");
  expect(machine.call("ADD", 5)).toEqual(returned(110));
  expect(machine.run(1).reason).toBe("ended");
});

test("calls that return, fail or are abandoned leave the main program as it was, wherever it has stopped", () => {
  const { machine, screen } = load();
  for (let stop = machine.run(1); stop.reason !== "ended"; stop = machine.run(1)) {
    expect(machine.call("ASK$", "left", 9).reason).toBe("input");
    expect(machine.get("WHO$")).toBe("left");
    expect(finish(machine, "0", machine.call("DEEP", 2)).diagnostic.message).toBe("division by zero");
    expect(finish(machine, "1", machine.call("DEEP", 4))).toEqual(returned(11));
    expect(machine.call("ASK", '": END', 0)).toEqual(returned('": END!0'));
    expect(machine.call("QUIT").reason).toBe("ended");
    if (stop.reason === "input") machine.answer("1");
  }
  expect(screen.text).toBe("6main1!27\n");
});

test("an endless call stops for its budget, and at maxSteps, which each call has afresh", () => {
  const { machine } = load(PROGRAM, { maxSteps: 3_000_000 });
  expect(machine.call("SPIN").reason).toBe("budget");
  let stop = machine.run(1000);
  while (stop.reason === "budget") stop = machine.run(1_000_000);
  expect(formatDiagnostic(stop.diagnostic)).toMatchInlineSnapshot(`
    "program.bas:14:11: error: stopped at the limit of 3,000,000 statements set by maxSteps; is this an endless loop?
      SUB SPIN: DO: LOOP: END SUB
                ^
      inside SUB SPIN, called at <call>:1:1
    "
  `);
  expect(machine.call("ADD", 1)).toEqual(returned(1));
});

test("a call pauses at a breakpoint each time", () => {
  const { machine } = load();
  machine.breakpoints.add(8);
  for (const who of ["a", "b"]) {
    expect(machine.call("ASK$", who, 0).reason).toBe("paused");
    expect(machine.run(100)).toEqual(returned(`${who}!0`));
  }
});

test.each([
  [["ADDD", 1], /no SUB or FUNCTION "ADDD".*ADD/],
  [["ADD"], "FUNCTION ADD takes 1 value, but got 0"],
  [["ADD", "1"], "N of FUNCTION ADD holds a number"],
  [["ADD", 0.5], "holds a whole number"],
  [["ADD", 2 ** 31], "holds a whole number"],
  [["FILL", 1], "SUB FILL takes an array"],
])("the call %j throws", (call, message) => {
  expect(() => load().machine.call(...call)).toThrow(message);
});

test("a call takes and gives fractions in qbasic", () => {
  const { machine } = load("FUNCTION HALF#(X#): HALF# = X# / 2: END FUNCTION", { dialect: "qbasic" });
  expect(machine.call("half", 0.1)).toEqual(returned(0.05));
  expect(() => machine.call("half", Number.NaN)).toThrow(RangeError);
});

test("100,000 calls keep nothing, even when they fail with an array open", () => {
  const { machine } = load("DIM SHARED N\nSUB TICK(S$, D): DIM A(999): T$ = S$: N = N + 1 / D: END SUB");
  const text = "x".repeat(10_000);
  for (let count = 0; count < 100_000; count++) machine.call("TICK", text, Number(count % 4 > 0));
  expect(machine.get("N")).toBe(75_000);
});

test("a word can wait inside a call, and cannot make one", async () => {
  const functions = [
    { name: "LATER", run: async () => 7 },
    { name: "AGAIN", run: () => machine.call("F", 0) },
  ];
  const source = "FUNCTION F(N): IF N THEN RETURN AGAIN\nF = LATER: END FUNCTION";
  const { machine } = load(source, { extensions: [{ functions }] });
  await machine.call("F", 0).ready;
  expect(machine.run(10)).toEqual(returned(7));
  expect(machine.call("F", 1).diagnostic.message).toMatch(/cannot call call/);
});

test.each(["", ": IF I MOD 999 = 0 THEN CLS"])("write never reads a variable as older than its text%s", (rest) => {
  const lags = [];
  const machine = createMachine(`FOR I = 1 TO 200000: PRINT I${rest}\nNEXT`, {
    write: (text) => lags.push(Number(text.trim().split("\n").at(-1)) - Number(machine.get("I"))),
  });
  while (machine.run(1e9).reason === "budget");
  expect(lags.length).toBeGreaterThan(0);
  expect(lags.filter((lag) => lag > 0)).toEqual([]);
});

test.each(["T = MILLIS", "PRINT TIMER;", "DELAY 1", "SLEEP 1", "REM @dialect qbasic\nT$ = TIME$: T = TIMER + MILLIS"])(
  "`now` gets and sets the variables of a hot loop, at %j",
  (statement) => {
    let time = 0;
    let machine = null;
    function now() {
      if (machine?.get("I") === 5000) machine.set("X", 0);
      time += 1000;
      return time;
    }
    machine = load(`FOR I = 1 TO 5005: X = X + 1\n${statement}\nNEXT`, { now }).machine;
    while (machine.run(1e6).reason === "budget");
    expect(machine.get("X")).toBe(5);
  },
);

test("a session takes added words, awaits them, and can be stopped while it does", async () => {
  let screen = "";
  let hasHung = null;
  const hung = new Promise((resolve) => (hasHung = resolve));
  const functions = [
    { name: "LATER", run: async () => 7 },
    { name: "NEVER", run: () => new Promise(() => hasHung()) },
  ];
  const session = createSession({ write: (text) => (screen += text) }, { extensions: [{ functions }] });
  await session.enter("PRINT LATER; FRONT_IS_CLEAR");
  expect(screen).toMatch(/^71\n/);
  session.run({ text: "PRINT NEVER" });
  await hung;
  await session.stop();
  await session.enter("PRINT LATER * 6");
  expect(screen).toMatch(/42\n$/);
});
