import { noSuchLine } from "../../lowering/instructions.js";
import { printable, skipCharacters } from "../../text/characters.js";
import { listed, withCommas } from "../../text/wording.js";
import {
  type ArrayState,
  type Inspection,
  inspect,
  readGlobals,
  type ScopeState,
  type ValueState,
} from "../../vm/inspection.js";
import type { CallState } from "../../vm/machine.js";
import { CommandFault, PROMPT_FILE } from "../io.js";
import { breakpointPlacer } from "../runner.js";
import { type Command, type CommandContext, fileName, lineNumber } from "./command.js";

const LONGEST_STRING = 200;

function show({ value, printed }: ValueState): string {
  if (typeof value === "number") return printed ?? String(value);
  const end = skipCharacters(value, 0, LONGEST_STRING);
  return `"${printable(value.slice(0, end)).replaceAll('"', '""')}"${end < value.length ? "..." : ""}`;
}

function describeArray({ name, bounds, isDimensioned, cells, cellsSet }: ArrayState): string[] {
  const sizes = bounds.map(({ lower, upper }) => (lower === 0 ? upper : `${lower} TO ${upper}`));
  return [
    ...(isDimensioned ? [`DIM ${name}(${sizes})`] : []),
    ...cells.map((cell) => `${name}(${cell.subscripts}) = ${show(cell)}`),
    ...(cellsSet > cells.length ? [`and ${withCommas(cellsSet - cells.length)} more of ${name}()`] : []),
  ];
}

/** Gives the lines that VARS prints for one scope. */
function describeScope({ variables, arrays }: ScopeState): string[] {
  return [...variables.map((variable) => `${variable.name} = ${show(variable)}`), ...arrays.flatMap(describeArray)];
}

const describeCall = ({ procedure = "GOSUB", from: { basicLine, file, line } }: CallState): string =>
  `${procedure}, called from ${file === PROMPT_FILE ? "the prompt" : `line ${basicLine ?? line}`}`;

const under = (heading: string, lines: readonly string[]): string[] =>
  lines.length === 0 ? [] : [`${heading}:`, ...lines.map((line) => `  ${line}`)];

/** Gives the lines that VARS prints while a run is paused. */
function describePause({ globals, locals, calls, depth }: Inspection): string[] {
  const unseen = depth > calls.length ? [`and ${withCommas(depth - calls.length)} more`] : [];
  return [
    ...describeScope(globals),
    ...(locals ? under(`Locals of ${locals.procedure}`, describeScope(locals)) : []),
    ...under("Open calls", [...calls.map(describeCall), ...unseen]),
  ];
}

const TWO_LINES = "10 A=1\n20 PRINT A";

/** Gives the number of the line at which a breakpoint takes effect, and tells the user if it has moved. */
function placeBreakpoint({ io, workspace }: CommandContext, number: number): number {
  if (workspace.stored.lineAt(number) === undefined) throw new CommandFault(noSuchLine(number));
  const { program } = workspace;
  const line = program.listing.lines.find((each) => each.number === number);
  const isHead = line?.statements[0]?.kind === "procedure";
  const placed = (isHead ? breakpointPlacer(program)(line.row)?.number : undefined) ?? number;
  if (placed !== number) io.tell(`Calls do not pass line ${number}, so the breakpoint is at line ${placed}.\n`);
  return placed;
}

export const RUN_COMMANDS: readonly Command[] = [
  {
    words: ["RUN"],
    operand: "[line]",
    summary: "Resets the variables and runs the program, from its start or from a line.",
    example: `${TWO_LINES}\nRUN`,
    run: ({ runner }, operand) => runner.start(lineNumber(operand)),
  },
  {
    words: ["CLEAR"],
    summary: "Resets the variables, and keeps the program.",
    example: "A=5\nCLEAR\nPRINT A",
    run: ({ runner }) => runner.clear(),
  },
  {
    words: ["BREAK"],
    operand: "[line]",
    summary: "Makes every run pause before a line, or alone lists those lines.",
    example: `${TWO_LINES}\nBREAK 20\nRUN`,
    run(context, operand) {
      const { breakpoints } = context.runner;
      const number = lineNumber(operand);
      if (number === undefined) {
        context.io.print(`Breakpoints: ${listed([...breakpoints].sort((a, b) => a - b)) || "none"}\n`);
      } else breakpoints.add(placeBreakpoint(context, number));
    },
  },
  {
    words: ["UNBREAK"],
    operand: "[line]",
    summary: "Removes the breakpoint at a line, or alone removes them all.",
    example: `${TWO_LINES}\nBREAK 20\nUNBREAK 20\nRUN`,
    run({ runner: { breakpoints } }, operand) {
      const number = lineNumber(operand);
      if (number === undefined) breakpoints.clear();
      else if (!breakpoints.delete(number)) throw new CommandFault(`there is no breakpoint at line ${number}`);
    },
  },
  {
    words: ["STEP"],
    summary: "Runs the next line and pauses, starting the program if no run is paused.",
    example: `${TWO_LINES}\nSTEP`,
    run: ({ runner }) => runner.resume("step"),
  },
  {
    words: ["OVER"],
    summary: "Runs the next line as STEP does, but does not pause inside the procedures or GOSUBs that it calls.",
    example: '10 GOSUB 30\n20 END\n30 PRINT "called"\n40 RETURN\nOVER',
    run: ({ runner }) => runner.resume("over"),
  },
  {
    words: ["CONT"],
    summary: "Goes on after a breakpoint, STEP, STOP or Ctrl-C, unless the program has changed.",
    example: `${TWO_LINES}\nSTEP\nA=7\nCONT`,
    run: ({ runner }) => runner.resume("run"),
  },
  {
    words: ["VARS"],
    summary: "Shows the variables and array cells that are set, and a paused run's locals and open calls.",
    example: "A=7\nVARS",
    run({ io, runner }) {
      const { pausedMachine } = runner;
      const { memory } = runner.variables.runtime;
      const variables = runner.variables.all();
      const lines = pausedMachine
        ? describePause(inspect(pausedMachine, { variables }))
        : describeScope(readGlobals(memory, variables));
      if (lines.length === 0) io.tell("No variables are set.\n");
      else io.print(`${lines.join("\n")}\n`);
    },
  },
  {
    words: ["TRON"],
    summary: "Turns tracing on, which shows each line as it runs.",
    example: `${TWO_LINES}\nTRON\nRUN`,
    run: ({ runner }) => runner.setTracing(true),
  },
  { words: ["TROFF"], summary: "Turns tracing off.", example: "TROFF", run: ({ runner }) => runner.setTracing(false) },
  {
    words: ["WORLD"],
    operand: '["file"]',
    summary: "Loads the robot's world from a file or by a bundled name, or alone draws it.",
    example: 'WORLD "path1"\nWORLD',
    run({ io, runner }, operand) {
      const name = fileName(operand);
      if (name !== undefined) runner.world = io.files.readWorld(name, runner.settings.seed);
      if (name !== undefined || !runner.robot.wasUsed) runner.resetRobot();
      if (name === undefined || io.isInteractive) io.print(io.drawMap(runner.robot));
    },
  },
];
