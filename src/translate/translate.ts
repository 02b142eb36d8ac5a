// The translator. It takes a standard program and a historic dialect, the target, and gives a listing that the target's
// original interpreter can run, or every reason why there can be none. It is a small compiler, whose intermediate form
// is in ops.ts and terms.ts. The passes are:
//
// - simplify/ turns instructions into ops, which do only what the target can, on any number of virtual variables.
// - optimise.ts drops needless jumps, copies and assignments.
// - spelling.ts splits the ops that are too long for a line, and later spells each as the target wants it.
// - letters.ts gives each virtual variable a letter or spills it to a cell of `@()`, as a register allocator would.
// - overflows.ts refuses arithmetic that is sure to pass the target's range.
// - listing.ts packs statements into numbered lines, which are then loaded and checked as a last safeguard.
//
// The passes share the control-flow graph in op-graph.ts and the liveness analysis in liveness.ts. The options, the
// result and the collector of diagnostics are in translation.ts.

import { errorsIn } from "../analysis/references.js";
import { checkProgram } from "../check/check.js";
import { type HistoricDialect, isHistoric, wholeNumbersOf } from "../language/dialect.js";
import { hasFractions } from "../language/numbers.js";
import { loadProgram } from "../loader/load.js";
import { instructionAt, type Program } from "../lowering/instructions.js";
import { describeBounds } from "../text/bounds.js";
import type { Diagnostic } from "../text/diagnostic.js";
import { counted, withCommas } from "../text/wording.js";
import { vocabulariesWith } from "../vm/vocabularies.js";
import { type Allocation, allocate, chooseLetters } from "./letters.js";
import { type TargetListing, writeListing } from "./listing.js";
import { checkRecursion } from "./liveness.js";
import { tidy, withoutCopies, withoutIdleAssignments, withoutNeedlessTests } from "./optimise.js";
import { checkOverflows, rangeOf } from "./overflows.js";
import { Simplifier } from "./simplify/simplify.js";
import { fitLines, Spelling } from "./spelling.js";
import { Reporter, type TranslateOptions, type Translation } from "./translation.js";

/** This stands for a variable's name when lines are fitted, and is as wide as any cell's name. */
const WIDEST_NAME = "@(65535)";

const refusal = (diagnostics: Diagnostic[]): Translation => ({
  text: undefined,
  diagnostics,
  bytes: undefined,
  names: [],
});

const isNarrow = ({ dialect }: Program, target: HistoricDialect): boolean =>
  wholeNumbersOf(target).max < wholeNumbersOf(dialect).max;

/**
 * Turns the program into ops and allocates their variables. Lines are fitted before letters are chosen, so all is done
 * again if some variables turn out to need cells.
 */
function arrange(
  program: Program,
  target: HistoricDialect,
  crunch: boolean,
  reporter: Reporter,
  reservedCells = 0,
): Allocation | undefined {
  const simplifier = new Simplifier(program, target, reporter, reservedCells);
  const lean = tidy(withoutNeedlessTests(withoutCopies(withoutIdleAssignments(tidy(simplifier.ops())))));
  checkRecursion(lean, target, reporter);
  const ops = fitLines(lean, new Spelling(target, crunch, () => (reservedCells > 0 ? WIDEST_NAME : "A")));
  const lettering = chooseLetters(ops);
  const cells = lettering.spilled.size;
  const isFollowed = [...simplifier.arrays.areas.values()].some(({ end }) => end === undefined);
  const lacksRoom = cells > reservedCells && (reservedCells === 0 || isFollowed);
  if (lacksRoom && target.original.cells) return arrange(program, target, crunch, reporter, cells);
  if (!reporter.isRefused && isNarrow(program, target)) checkOverflows(lean, target, reporter);
  const allocation = allocate(ops, lettering, simplifier);
  return reporter.isRefused ? undefined : allocation;
}

/** Reads the listing afresh, and refuses it if `check` warns of anything, such as GOSUBs that nest too deep. */
function reread({ text, origins }: TargetListing, dialect: HistoricDialect, reporter: Reporter): void {
  const options = { file: "listing", dialect, vocabularyOf: vocabulariesWith([]) };
  for (const { severity, line, message } of checkProgram(loadProgram(text, options), options)) {
    if (severity !== "note") reporter.refuse(origins[line - 1], `the listing would not pass check: ${message}`);
  }
}

/** Makes a listing for an original interpreter out of a standard program. */
export function translateProgram(program: Program, target: HistoricDialect, options: TranslateOptions): Translation {
  const { line, at } = instructionAt(program, 0);
  const reporter = new Reporter({ line, at });
  if (isHistoric(program.dialect)) {
    const message = `this is read as a ${program.dialect.name} listing, and only a standard program can be translated`;
    reporter.refuse(undefined, message);
  } else if (hasFractions(program.dialect.numbers)) {
    const message = `this is read as a ${program.dialect.name} program, and ${target.name} has neither its fractions nor its way of printing; if whole numbers are meant, add the line REM @dialect standard`;
    reporter.refuse(undefined, message);
  }
  if (reporter.isRefused) return refusal(reporter.diagnostics);
  const errors = errorsIn(program);
  if (errors.length > 0) return refusal(errors);

  const { crunch = false, memory = Infinity } = options;
  const allocation = arrange(program, target, crunch, reporter);
  const listing =
    allocation &&
    writeListing(tidy(allocation.ops), program, new Spelling(target, crunch, allocation.nameOf), options, reporter);
  if (listing) reread(listing, target, reporter);
  if (listing && listing.bytes > memory) {
    const message = `the listing takes ${counted(listing.bytes, "byte")}, which is more than the memory of ${withCommas(memory)}`;
    reporter.refuse(undefined, message);
  }
  if (!listing || reporter.isRefused) return refusal(reporter.diagnostics);
  if (isNarrow(program, target)) {
    const range = describeBounds(rangeOf(target));
    const beyond = wholeNumbersOf(target).wraps ? "wraps round in silence" : "is an error";
    const message = `${target.name} has 16-bit numbers, from ${range}, and a result beyond them ${beyond}`;
    reporter.note("narrow-numbers", undefined, message);
  }
  return { text: listing.text, diagnostics: reporter.diagnostics, bytes: listing.bytes, names: allocation.names };
}
