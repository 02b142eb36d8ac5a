import { type Instruction, NOWHERE } from "./program.js";
import { ContextFault } from "./type-check.js";

/** Sets the branches of the IFs and ELSEs of the line whose instructions run from `start` to the end of the list. */
export function pairIfs(instructions: readonly Instruction[], start: number): void {
  const open: Instruction[] = [];
  for (let address = start; address < instructions.length; address++) {
    const instruction = instructions[address] as Instruction;
    const { kind } = instruction.statement;
    if (kind !== "if" && kind !== "else") continue;
    instruction.branch = instructions.length;
    const owner = kind === "else" ? open.pop() : undefined;
    if (owner) owner.branch = address + 1;
    if (kind === "if") open.push(instruction);
  }
}

/** Pairs each WHILE with its WEND in the text, and turns those left over into faults. */
export function pairWhiles(instructions: readonly Instruction[], start: number): void {
  const open: { head: Instruction; address: number }[] = [];
  for (let address = start; address < instructions.length; address++) {
    const instruction = instructions[address] as Instruction;
    const { kind, at } = instruction.statement;
    if (kind === "while") open.push({ head: instruction, address });
    if (kind !== "wend") continue;
    const loop = open.pop();
    if (loop) [loop.head.branch, instruction.branch] = [address + 1, loop.address];
    else instruction.statement = new ContextFault(at, "this WEND has no WHILE before it", "WHILE");
  }
  for (const { head } of open)
    head.statement = new ContextFault(head.statement.at, "this WHILE has no WEND after it", "WEND");
}

interface Loop {
  readonly head: Instruction;
  readonly address: number;
  readonly name: string;
}

/** Removes and returns the loops of an ascending list that start at or after an address. */
function takeFrom(loops: Loop[], address: number): Loop[] {
  return loops.splice(loops.findLastIndex((loop) => loop.address < address) + 1);
}

/**
 * Finds where each FOR goes when it is skipped: after the first NEXT that names its variable, or that
 * is bare and not paired with a later FOR. A NEXT under an IF counts only for FORs under the same IF.
 */
export function pairFors(instructions: readonly Instruction[], start: number): void {
  const nest: Loop[] = [];
  const unpaired: Loop[] = [];
  const unpairedByName = new Map<string, Loop[]>();
  let visibleFrom = 0;
  for (let address = start; address < instructions.length; address++) {
    const head = instructions[address] as Instruction;
    const { statement } = head;
    if (head.startsLine) visibleFrom = 0;
    if (statement.kind === "if" || statement.kind === "else") visibleFrom = address;
    if (statement.kind === "for") {
      const loop = { head, address, name: statement.target.name };
      if (!unpairedByName.has(loop.name)) unpairedByName.set(loop.name, []);
      for (const list of [nest, unpaired, unpairedByName.get(loop.name)]) list?.push(loop);
    }
    if (statement.kind !== "next") continue;
    const name = statement.target?.name;
    const ended =
      name === undefined
        ? takeFrom(unpaired, Math.max(visibleFrom, nest.at(-1)?.address ?? 0))
        : takeFrom(unpairedByName.get(name) ?? [], visibleFrom);
    for (const loop of ended) if (loop.head.branch === NOWHERE) loop.head.branch = address + 1;
    const innermost = ended.at(-1);
    const closed = name === undefined ? nest.at(-1) : innermost;
    if (closed && closed.address >= visibleFrom) takeFrom(nest, closed.address);
  }
}
