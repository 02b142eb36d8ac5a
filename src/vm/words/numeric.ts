import type { Numbers } from "../../language/numbers.js";
import { fault } from "../faults.js";
import { narrowed } from "../operations.js";
import type { Runtime, Word } from "../runtime.js";

const truthValue = (name: string, constant: number, example: string): Word => ({
  name,
  constant,
  needsSpaces: true,
  help: { syntax: name, summary: `Gives ${constant}, as a comparison that is ${name.toLowerCase()} does.`, example },
  bounds: () => ({ min: constant, max: constant }),
  run: (): number => constant,
});

export const truthValues = ({ truth }: Numbers): Word[] => [
  truthValue("TRUE", truth, 'FOUND=TRUE: IF FOUND THEN PRINT "Found"'),
  truthValue("FALSE", 0, 'FOUND=FALSE: IF NOT FOUND THEN PRINT "Lost"'),
];

export function numericFunctions({ whole, randomBase }: Numbers): Word[] {
  return [
    {
      name: "ABS",
      isPure: true,
      parameters: ["number"],
      help: { syntax: "ABS(n)", summary: "Gives n without its sign.", example: "PRINT ABS(-5)" },
      bounds: ({ min, max }) => ({ min: Math.max(0, min, -max), max: Math.max(-min, max) }),
      run: (_: Runtime, n: number): number => (n < 0 ? narrowed(-n, whole) : n),
    },
    {
      name: "SGN",
      isPure: true,
      parameters: ["number"],
      help: { syntax: "SGN(n)", summary: "Gives -1, 0 or 1, by the sign of n.", example: "PRINT SGN(-5)" },
      bounds: ({ min, max }) => ({ min: Math.sign(min), max: Math.sign(max) }),
      run: (_: Runtime, n: number): number => (n < 0 ? -1 : n > 0 ? 1 : 0),
    },
    {
      name: "INT",
      isPure: true,
      parameters: ["number"],
      help: { syntax: "INT(n)", summary: "Gives n, since every number is whole already.", example: "PRINT INT(7/2)" },
      bounds: (argument) => argument,
      run: (_: Runtime, n: number): number => n,
    },
    {
      name: "SQR",
      isPure: true,
      parameters: ["number"],
      help: { syntax: "SQR(n)", summary: "Gives the square root of n, rounded down.", example: "PRINT SQR(50)" },
      bounds: ({ max }) => ({ min: 0, max: Math.floor(Math.sqrt(Math.max(0, max))) }),
      run(_: Runtime, n: number): number {
        if (n < 0) throw fault("bad-value", `SQR needs a number that is not negative, but got ${n}`);
        return Math.sqrt(n) | 0;
      },
    },
    {
      name: "RND",
      parameters: ["number"],
      help: {
        syntax: "RND(n)",
        summary: `Gives a random whole number from ${randomBase} to ${randomBase === 0 ? "n-1" : "n"}.`,
        example: `PRINT RND(6)${randomBase === 0 ? "+1" : ""}`,
      },
      bounds: ({ max }) => ({ min: randomBase, max: randomBase + Math.max(1, max) - 1 }),
      run({ random }: Runtime, n: number): number {
        if (n < 1) throw fault("bad-value", `RND needs a number of 1 or more, but got ${n}`);
        return random.below(n) + randomBase;
      },
    },
  ];
}
