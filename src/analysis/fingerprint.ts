import { type Dialect, isHistoric } from "../language/dialect.js";
import { describeOperation } from "../lowering/disassemble.js";
import { firstDataItemFrom, type Instruction, type Program } from "../lowering/instructions.js";
import type { ParsedLine } from "../parser/tree.js";
import type { Code } from "../text/codes.js";
import { type Diagnostic, diagnose } from "../text/diagnostic.js";
import { type SourceLine, skipSpaces } from "../text/source.js";
import { hasEffect } from "./exits.js";

/** A description of one instruction, with just enough of its line to name it in an error. */
type FingerprintEntry = SourceLine & { readonly number: number | undefined; readonly meaning: string };

/** A record of what a program does. It takes far less memory than the tree, so two trees need never be held at once. */
export interface Fingerprint {
  readonly dialect: Dialect;
  readonly entries: readonly FingerprintEntry[];
}

interface Effect {
  readonly line: ParsedLine;
  readonly meaning: string;
}

/**
 * Describes each instruction and DATA item. The results are copied to make entries, because V8 puts objects straight
 * into its old generation if others from the same place in the code have lasted.
 */
function* effectsOf({ instructions, data }: Program): Generator<Effect, undefined> {
  const positions = new Int32Array(instructions.length + 1);
  instructions.forEach((instruction, address) => {
    positions[address + 1] = (positions[address] ?? 0) + Number(hasEffect(instruction));
  });
  const place = (address: number): string => String(positions[address]);
  for (const instruction of instructions) {
    const { operation, line } = instruction;
    if (operation.kind === "rewind") yield { line, meaning: `rewind ${firstDataItemFrom({ data }, operation.to)}` };
    else if (hasEffect(instruction)) yield { line, meaning: describeOperation(operation, place) };
  }
  for (const { text, quoted, address } of data)
    yield { line: (instructions[address] as Instruction).line, meaning: `${quoted} ${text}` };
}

function entryOf({ line: { file, row, text, offset, number }, meaning }: Effect): FingerprintEntry {
  return { file, row, text, offset, number, meaning };
}

export function fingerprintOf(program: Program): Fingerprint {
  return { dialect: program.dialect, entries: Array.from(effectsOf(program), entryOf) };
}

/** Gives an error unless the result has the original's instructions. `doing` is a word such as "renumbering". */
export function differenceFrom(
  { dialect, entries }: Fingerprint,
  result: Program,
  code: Code,
  doing: string,
): Diagnostic | undefined {
  const errorAt = (line: SourceLine, message: string): Diagnostic =>
    diagnose("error", code, line, skipSpaces(line.text, 0), message);
  const [first] = entries;
  if (!first) return undefined;
  if (result.dialect !== dialect) {
    const message = `the result would no longer be recognised as ${dialect.name}; give --dialect ${dialect.name}`;
    return errorAt(first, message);
  }
  const effects = effectsOf(result);
  const changed =
    entries.find(({ meaning }) => meaning !== effects.next().value?.meaning) ?? effects.next().value?.line;
  const [error] = result.errors;
  if (!changed && !error) return undefined;
  const message = `after ${doing}, this would be read differently${error ? `: ${error.message}` : ""}`;
  return errorAt(changed ?? first, message);
}

/** Whether a rewritten text needs a directive, as spaces and line numbers help to tell standard from qbasic. */
export const needsDirective = ({ dialect }: Fingerprint, result: Program): boolean =>
  result.dialect !== dialect && !isHistoric(dialect) && !isHistoric(result.dialect);
