import { type Diagnostic, diagnose, inFileOrder } from "../syntax/diagnostic.js";
import { Flow } from "./flow.js";
import { type Loaded, type LoadOptions, lookalikeOf } from "./load.js";
import type { Instruction } from "./program.js";
import { missingLines } from "./references.js";
import * as warnings from "./warnings.js";

/** A note for a file whose PRINTs suggest that it was written for a dialect in which a comma makes columns. */
function lookalikeNote(loaded: Loaded, options: LoadOptions): Diagnostic[] {
  const firstWith = (joiner: "comma" | "semicolon"): Instruction | undefined =>
    loaded.program.instructions.find(
      ({ statement }) => statement.kind === "print" && statement.items.slice(0, -1).some(({ kind }) => kind === joiner),
    );
  const comma = firstWith("comma");
  const dialect = comma && firstWith("semicolon") && lookalikeOf(loaded, options);
  if (!dialect) return [];
  const message = `here "," and ";" both just join; if "," should make columns, use --dialect ${dialect.name}`;
  return [diagnose("note", comma.line, comma.statement.at, message)];
}

/** Everything that can be found wrong with a program without running it, in file order. */
export function checkProgram(loaded: Loaded, options: LoadOptions): Diagnostic[] {
  const { program } = loaded;
  const flow = new Flow(program);
  // With a line missing from the picture, what is said of paths and variables could be false.
  const complete = program.errors.length === 0;
  return [
    program.faults,
    missingLines(flow.references.all()),
    complete ? warnings.unreachableLines(program, flow) : [],
    complete ? warnings.strayReturns(program, flow) : [],
    complete ? warnings.unsetVariables(program) : [],
    warnings.constantRandoms(program),
    warnings.quotedComments(program),
    warnings.oddNumbers(program),
    warnings.toleratedHabits(program),
    complete ? lookalikeNote(loaded, options) : [],
  ]
    .flat()
    .sort(inFileOrder);
}
