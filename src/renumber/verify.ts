import { type Instruction, isPastLastLine, type Program } from "../program/program.js";
import type { Expression } from "../syntax/tree.js";
import { lineReferencesOf } from "../syntax/walk.js";
import { Refusal } from "./refusal.js";

/** What may differ between two statements that do the same. */
const INCIDENTAL: ReadonlySet<string> = new Set(["at", "end", "message", "group"]);

/** A program's statements, with each line number resolved to the position of the statement that it leads to. */
class Outline {
  readonly statements: Instruction[] = [];
  private readonly positions = new Map<number, number>();

  constructor({ instructions }: Program) {
    for (const instruction of instructions) {
      const { startsLine, line, statement } = instruction;
      if (startsLine && line.number !== undefined) this.positions.set(line.number, this.statements.length);
      if (statement.kind !== "nothing" && !isPastLastLine(instruction)) this.statements.push(instruction);
    }
  }

  /** For each constant reference of the statement, where it leads. */
  destinations({ statement }: Instruction): Map<unknown, number | undefined> {
    const destinationOf = (reference: Expression): [Expression, number | undefined][] =>
      reference.kind === "number" ? [[reference, this.positions.get(reference.value)]] : [];
    return new Map(lineReferencesOf(statement).flatMap(destinationOf));
  }
}

function isAlike(
  a: unknown,
  b: unknown,
  leadsA: ReadonlyMap<unknown, unknown>,
  leadsB: ReadonlyMap<unknown, unknown>,
): boolean {
  if (leadsA.has(a)) return leadsB.has(b) && leadsA.get(a) === leadsB.get(b);
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b;
  const entries = Object.entries(a);
  return (
    entries.length === Object.keys(b).length &&
    entries.every(([key, value]) => INCIDENTAL.has(key) || isAlike(value, Reflect.get(b, key), leadsA, leadsB))
  );
}

/** The last safeguard: the result, read afresh, must have the same statements and jumps as the original. */
export function verify(original: Program, result: Program): void {
  const [before, after] = [new Outline(original), new Outline(result)];
  const first = before.statements[0]?.line;
  if (!first) return;
  if (result.dialect !== original.dialect) {
    throw new Refusal(
      first,
      `the result would no longer be recognised as ${original.dialect.name}; give --dialect ${original.dialect.name}`,
    );
  }
  const changed = before.statements.find((old, index) => {
    const now = after.statements[index];
    return !now || !isAlike(old.statement, now.statement, before.destinations(old), after.destinations(now));
  });
  const [error] = result.errors;
  if (!changed && !error && after.statements.length === before.statements.length) return;
  throw new Refusal(
    changed?.line ?? first,
    `after renumbering, this would be read differently${error ? `: ${error.message}` : ""}`,
  );
}
