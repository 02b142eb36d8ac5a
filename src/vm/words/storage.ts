// The words for memory: QBasic's for arrays and variables, and the historic dialects' for bytes and machine code,
// which work on a private 64 KB.

import type { Bounds } from "../../text/bounds.js";
import { counted } from "../../text/wording.js";
import { fault } from "../faults.js";
import { builtIn, type Datum, type Runtime, type Word } from "../runtime.js";
import { type BasicArray, badSubscript } from "../state/arrays.js";
import { lengthOf, type Text } from "../state/strings.js";
import { INSTR } from "./strings.js";

const boundFunction = (name: string, which: string, side: "lowers" | "bounds"): Word =>
  builtIn(`${name}(array[,dimension])`, {
    summary: `Gives the ${which} subscript of an array's first dimension, or of another.`,
    example: `DIM A(2 TO 5): PRINT ${name}(A)`,
    parameters: ["number", "number"],
    optional: 1,
    result: "long",
    takesArray: true,
    needsSpaces: true,
    run(_: Runtime, whole: unknown, dimension: number = 1): number {
      const array = whole as BasicArray;
      const bound = array[side][dimension - 1];
      if (bound !== undefined) return bound;
      if (array.size === 0) throw badSubscript(array);
      const has = counted(array.bounds.length, "dimension");
      throw fault("out-of-range", `the array ${array.name} has ${has}, so ${name} cannot take ${dimension}`);
    },
  });

export const STORAGE_FUNCTIONS: readonly Word[] = [
  boundFunction("LBOUND", "first", "lowers"),
  boundFunction("UBOUND", "last", "bounds"),
  {
    ...INSTR,
    // In QBasic, not even an empty part is found past the last character.
    run(runtime: Runtime, first: Datum, second: Text, third?: Text): number {
      const position = INSTR.run(runtime, first, second, third) as number;
      return position > lengthOf(typeof first === "number" ? second : first) ? 0 : position;
    },
  },
];

export const CLEAR = builtIn("CLEAR", {
  summary: "Empties every variable and array, and goes back to the first DATA.",
  example: "A=1: CLEAR: PRINT A",
  // These set aside memory in older BASICs, and are ignored.
  parameters: ["real", "real", "real"],
  optional: 3,
  allowsGaps: true,
  setsVariables: true,
  run(runtime: Runtime): void {
    runtime.memory.eraseAll();
    runtime.nextDataItem = 0;
  },
});

/** Where Pittman's interpreter kept its own peek and poke routines, counted from the start of its page. */
const [READ_ROUTINE, WRITE_ROUTINE] = [20, 24];
const FREE_MEMORY = 32_000;

const aByte = (): Bounds => ({ min: 0, max: 255 });

function callMachineCode(address: number): never {
  const why = "which needs the original hardware and cannot run here";
  throw fault("machine-code", `this calls machine code at address ${address}, ${why}`);
}

const isKnownRoutine = (routine: number): boolean => [READ_ROUTINE, WRITE_ROUTINE].includes(routine & 255);

function callRoutine({ memory }: Runtime, routine: number, address: number = routine, value: number = address): number {
  if (!isKnownRoutine(routine)) callMachineCode(routine);
  if ((routine & 255) === WRITE_ROUTINE) memory.poke(address, value);
  return memory.peek(address);
}

/** Some ports keep the two routines elsewhere, and their listings work out where. The arguments tell which is meant. */
function callComputedRoutine(runtime: Runtime, routine: number, address?: number, value?: number): number {
  if (isKnownRoutine(routine) || address === undefined) return callRoutine(runtime, routine, address, value);
  return callRoutine(runtime, value === undefined ? READ_ROUTINE : WRITE_ROUTINE, address, value);
}

const USR = builtIn("USR(routine,address[,value])", {
  summary: "Reads a byte of a private memory with routine 276, and writes one with routine 280.",
  example: "PRINT USR(280,9,42)*0+USR(276,9)",
  parameters: ["number", "number", "number"],
  optional: 2,
  bounds: aByte,
  run: callRoutine,
});

export const HISTORIC_FUNCTIONS: readonly Word[] = [
  { ...USR, whenComputed: { ...USR, run: callComputedRoutine } },
  builtIn("PEEK(address)", {
    summary: "Reads a byte of a private memory.",
    example: "POKE 9,42: PRINT PEEK(9)",
    parameters: ["number"],
    bounds: aByte,
    run: ({ memory }: Runtime, address: number): number => memory.peek(address),
  }),
  builtIn("SIZE", { summary: "Gives the free memory, a figure that never changes here.", run: () => FREE_MEMORY }),
];

export const HISTORIC_STATEMENTS: readonly Word[] = [
  builtIn("POKE address,value", {
    summary: "Writes a byte of a private memory.",
    example: "POKE 9,42: PRINT PEEK(9)",
    parameters: ["number", "number"],
    run: ({ memory }: Runtime, address: number, value: number): void => memory.poke(address, value),
  }),
  builtIn("CALL address", {
    summary: "Stops with an error, since machine code cannot run here.",
    example: 'IF 0 CALL 4096\nPRINT "NOT CALLED"',
    parameters: ["number"],
    endsRun: true,
    run: (_: Runtime, address: number): never => callMachineCode(address),
  }),
];
