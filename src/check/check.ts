// The linter. It takes a loaded program and gives its errors, warnings and notes in file order. Each check is a
// function from the program to diagnostics, and `checkProgram` lists them all. A check keeps quiet where a faulty line
// might have made the program right.
//
// - before-run.ts picks the warnings that `run` prints too.
// - conditions.ts finds comparisons and CASE items that do not mean what they seem to.
// - other-basics.ts finds statements and arithmetic that mean something else in another BASIC.
// - variables.ts finds names that are unset, unread or unshared, and subscripts outside their DIM.
// - control-flow.ts finds unreachable code, and loops and calls that go wrong.
// - labels.ts checks labels and line numbers.
// - originals.ts finds what a historic dialect's original interpreter would not take.
// - queries.ts has the helpers that the checks share.

import type { FaultyLines } from "../analysis/faulty-lines.js";
import { Flow } from "../analysis/flow.js";
import { missingLines } from "../analysis/references.js";
import { leftOutIn } from "../language/foreign.js";
import { columnsNote } from "../loader/dialect-hints.js";
import type { Loaded, LoadOptions } from "../loader/load.js";
import type { Program } from "../lowering/instructions.js";
import { type Diagnostic, inFileOrder } from "../text/diagnostic.js";
import { likelyMistakes } from "./before-run.js";
import { changedCounters, faultsOfFlow, uncalledProcedures } from "./control-flow.js";
import { oddNumbers, unnumberedLine, unusedLabels } from "./labels.js";
import { refusedByOriginal } from "./originals.js";
import { bitwiseConditions, joinedNumbers, printsToFiles, quotedComments, vanishingQuotients } from "./other-basics.js";
import { subscriptsOutsideDim, unreadVariables, unsharedLocals } from "./variables.js";

/** Gives notes on things that are often intended, but are worth a second look. Historic listings get none of these. */
function notesOn(program: Program, faulty: FaultyLines, mistakes: readonly Diagnostic[]): Diagnostic[] {
  // A variable that a warning already offers as the one meant needs no note.
  const meant = new Set([
    ...unsharedLocals(program).map(({ symbol }) => symbol.name),
    ...mistakes.map(({ fix }) => fix?.replacement),
  ]);
  return [
    unusedLabels(program, faulty),
    unreadVariables(program, (symbol) => faulty.isClearOf(symbol) && !meant.has(symbol.name)),
    faulty.mayBreakProcedures ? [] : uncalledProcedures(program, faulty),
    bitwiseConditions(program),
    printsToFiles(program),
    faulty.mayBreakBlocks ? [] : changedCounters(program),
    subscriptsOutsideDim(program),
    unnumberedLine(program),
  ].flat();
}

/** Reports everything that can be found wrong with a program without running it, in file order. */
export function checkProgram(loaded: Loaded, options: LoadOptions): Diagnostic[] {
  const { program } = loaded;
  // What the other checks would find in a program that needs graphics, files or records mostly follows from that.
  if (program.faults.some(leftOutIn)) return [...program.faults];
  const { structured } = program.dialect.syntax;
  const flow = new Flow(program);
  const { faulty } = flow;
  const mistakes = likelyMistakes(program, (symbol) => faulty.isClearOf(symbol), faulty);
  const columns = columnsNote(loaded, options);
  return [
    program.faults,
    missingLines(program),
    faultsOfFlow(program, flow),
    mistakes,
    vanishingQuotients(program),
    quotedComments(program),
    oddNumbers(program),
    refusedByOriginal(program),
    structured && !program.dialect.printing.spacesNumbers && columns.length === 0 ? joinedNumbers(program) : columns,
    structured ? notesOn(program, faulty, mistakes) : [],
  ]
    .flat()
    .sort(inFileOrder);
}
