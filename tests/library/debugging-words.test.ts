import { expect, test } from "vitest";
import { createMachine } from "../../src/index.js";

/** Runs a program in which the statement HOOK and the function HOOKED call `hook` with the machine and their value. */
function runHooked(lines, hook) {
  let output = "";
  const word = { parameters: ["number"], run: (_, value) => hook(machine, value) ?? 0 };
  const extensions = [{ statements: [{ ...word, name: "HOOK" }], functions: [{ ...word, name: "HOOKED" }] }];
  const machine = createMachine(lines.replaceAll("|", "\n"), { extensions, write: (text) => (output += text) });
  let stop = machine.run(1e6);
  while (stop.reason === "budget") stop = machine.run(1e6);
  return stop.diagnostic?.message ?? output.trim();
}

const MANY = Array.from({ length: 210 }, (_, index) => `V${index}=I`).join(":");
const RECURSION = "FUNCTION F(N)|X=N|FOR J=1 TO 2|IF N>0 THEN F=F+F(N-1)|HOOK X|NEXT|F=F+X-N|END FUNCTION";

// A bar stands for the end of a line. Each HOOK is given what `get` must find, and adds 1 to it.
test.each([
  ["a loop", "FOR I=1 TO 5000: X=X+1: HOOK X: NEXT: PRINT X", "10000"],
  ["a function's call", "FOR I=1 TO 5000: X=X+1: Y=HOOKED(X): NEXT: PRINT X", "10000"],
  ["a loop's own variable", "FOR X=1 TO 9000: HOOK X: N=N+1: NEXT: PRINT N", "4500"],
  ["a word that is seldom called", "FOR I=1 TO 9000: X=X+1|IF I MOD 900=1 THEN HOOK X|NEXT: PRINT X", "9010"],
  ["a loop of many variables", `FOR I=1 TO 2000: X=X+1: ${MANY}: HOOK X: NEXT: PRINT X`, "4000"],
  [
    "a loop of many variables around a recursion",
    `FOR I=1 TO 2000: X=X+1: ${MANY}: HOOK X: T=T+F(2): NEXT: PRINT T+X|${RECURSION}`,
    "32000",
  ],
  ["a subroutine", "FOR I=1 TO 5000: GOSUB 9: NEXT: PRINT X: END|9 X=X+1: HOOK X: RETURN", "10000"],
  [
    "a procedure",
    "X=7: FOR I=1 TO 5000: T=T+F(I): NEXT: PRINT T+X|FUNCTION F(X)|Y=X: HOOK X: F=X-Y|END FUNCTION",
    "5007",
  ],
  ["a recursion", `FOR I=1 TO 200: T=T+F(5): NEXT: PRINT T|${RECURSION}`, "25200"],
  ["a loop around a recursion", `FOR I=1 TO 2000: X=X+1: HOOK X: T=T+F(2): NEXT: PRINT T+X|${RECURSION}`, "32000"],
])("a word gets and sets a number in %s, however often it has run", (_, lines, output) => {
  const addOne = (machine, value) => {
    machine.set("X", machine.get("X") === value ? value + 1 : "stale");
  };
  expect(runHooked(lines, addOne)).toBe(output);
});

test("a word gets and sets strings that a hot loop builds a character at a time", () => {
  const lines = "FOR I=1 TO 5000: C$=CHR$(65+I MOD 9): S$=S$+C$: HOOK I: N=N+LEN(C$)+LEN(S$): NEXT: PRINT N";
  const result = runHooked(lines, (machine, round) => {
    const character = String.fromCharCode(65 + (round % 9));
    expect([machine.get("C$"), machine.get("S$")]).toEqual([character, (round > 1 ? "-" : "") + character]);
    machine.set("C$", "four");
    machine.set("S$", "-");
  });
  expect(result).toBe("25000");
});

test.each([
  ["the main program's", "DIM A(3): FOR I=1 TO 5000: A(1)=I: HOOK I: T=T+A(2): NEXT: PRINT T"],
  [
    "a local",
    "DIM A(3): FOR I=1 TO 5000: T=T+F(I): NEXT: PRINT T|FUNCTION F(N)|DIM A(3): A(1)=N: HOOK N: F=A(2)|END FUNCTION",
  ],
  ["a passed", "DIM G(3): FOR I=1 TO 5000: S G(),I: T=T+G(2): NEXT: PRINT T|SUB S(A(),N)|A(1)=N: HOOK N|END SUB"],
])("a word gets and sets the cells of %s array", (_, lines) => {
  expect(runHooked(lines, (machine) => machine.set("A", machine.get("A", [1]), [2]))).toBe("12502500");
});

test.each(["A=I/D", "PRINT I/D", "A=SQR(D*D*D)", "A=MILLIS*0+I/D", "PRINT TAB(I/D*0)"])(
  "`warn` gets and sets the variables of a hot loop, at %s",
  (statement) => {
    const lines = `S|SUB S|FOR I=1 TO 5005|X=X+1: C$="a": D=1+(I=5000)*6|${statement}|N=N+LEN(C$)|NEXT|PRINT "=";X;" ";N|END SUB`;
    let output = "";
    const machine = createMachine(lines.replaceAll("|", "\n"), {
      write: (text) => (output += text),
      warn() {
        expect([machine.get("X"), machine.inspect().depth]).toEqual([5000, 1]);
        machine.set("X", 0);
        machine.set("C$", "four");
      },
    });
    while (machine.run(1e6).reason === "budget");
    expect(output).toMatch(/=5 5008\n$/);
  },
);

test("a word is shown its own place and calls", () => {
  const result = runHooked(`FOR I=1 TO 200: T=T+F(3): NEXT: PRINT T|${RECURSION}`, (machine, value) => {
    expect(machine.inspect()).toMatchObject({ place: { line: 6 }, depth: 4 - value });
  });
  expect(result).toBe("0");
});

test.each(["run", "step", "goTo"])("a word cannot call %s", (method) => {
  expect(runHooked("HOOK 1", (machine) => machine[method](1))).toMatch(`cannot call ${method}`);
});

test.each(["run", "step", "goTo"])("write cannot call %s, even for the last of the output", (method) => {
  const machine = createMachine("PRINT 1", { write: () => machine[method](1) });
  expect(() => machine.run(9)).toThrow(`cannot call ${method}`);
});

test.each([1, 2, 3])("a run pauses at a breakpoint that goTo lands on, at line %i", (line) => {
  const machine = createMachine("A=1\nB=2\nC=3");
  machine.breakpoints.add(line);
  machine.step();
  machine.goTo(line);
  expect([machine.run(100).reason, machine.inspect().place.line]).toEqual(["paused", line]);
  expect(machine.run(100).reason).toBe("ended");
});
