// The historic dialects' words for memory and machine code, which work on a private 64 KB of bytes.
import type { Bounds } from "../../text/bounds.js";
import { fault, type RunFault } from "../faults.js";
import type { Runtime, Word } from "../runtime.js";

const aByte = (): Bounds => ({ min: 0, max: 255 });

/** Where Pittman's interpreter kept its own peek and poke routines, counted from the start of its page. */
const READ_ROUTINE = 20;
const WRITE_ROUTINE = 24;

const FREE_MEMORY = 32_000;

function machineCode(address: number): RunFault {
  return fault(
    "machine-code",
    `this calls machine code at address ${address}, which needs the original hardware and cannot run here`,
  );
}

const isKnownRoutine = (routine: number): boolean => [READ_ROUTINE, WRITE_ROUTINE].includes(routine & 255);

function callRoutine({ memory }: Runtime, routine: number, address: number = routine, value: number = address): number {
  if (!isKnownRoutine(routine)) throw machineCode(routine);
  if ((routine & 255) === WRITE_ROUTINE) memory.poke(address, value);
  return memory.peek(address);
}

/** Some ports keep the two routines elsewhere, and their listings work out where. The arguments tell which is meant. */
function callComputedRoutine(runtime: Runtime, routine: number, address?: number, value?: number): number {
  if (isKnownRoutine(routine) || address === undefined) return callRoutine(runtime, routine, address, value);
  return callRoutine(runtime, value === undefined ? READ_ROUTINE : WRITE_ROUTINE, address, value);
}

const USR: Word = {
  name: "USR",
  parameters: ["number", "number", "number"],
  optional: 2,
  help: {
    syntax: "USR(routine,address[,value])",
    summary: "Reads a byte of a private memory with routine 276, and writes one with routine 280.",
    example: "PRINT USR(280,9,42)*0+USR(276,9)",
  },
  bounds: aByte,
  run: callRoutine,
};

export const HISTORIC_FUNCTIONS: readonly Word[] = [
  { ...USR, whenComputed: { ...USR, run: callComputedRoutine } },
  {
    name: "PEEK",
    parameters: ["number"],
    help: {
      syntax: "PEEK(address)",
      summary: "Reads a byte of a private memory.",
      example: "POKE 9,42: PRINT PEEK(9)",
    },
    bounds: aByte,
    run: ({ memory }: Runtime, address: number): number => memory.peek(address),
  },
  {
    name: "SIZE",
    help: {
      syntax: "SIZE",
      summary: "Gives the free memory, a figure that never changes here.",
      example: "PRINT SIZE",
    },
    run: (): number => FREE_MEMORY,
  },
];

export const HISTORIC_STATEMENTS: readonly Word[] = [
  {
    name: "POKE",
    parameters: ["number", "number"],
    help: {
      syntax: "POKE address,value",
      summary: "Writes a byte of a private memory.",
      example: "POKE 9,42: PRINT PEEK(9)",
    },
    run: ({ memory }: Runtime, address: number, value: number): void => memory.poke(address, value),
  },
  {
    name: "CALL",
    parameters: ["number"],
    help: {
      syntax: "CALL address",
      summary: "Stops with an error, since machine code cannot run here.",
      example: 'IF 0 CALL 4096\nPRINT "NOT CALLED"',
    },
    endsRun: true,
    run(_: Runtime, address: number): never {
      throw machineCode(address);
    },
  },
];
