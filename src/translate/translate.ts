// The translator. It takes a standard program and a historic dialect, the target, and gives a listing that the target's
// original interpreter can run, or every reason why there can be none. It is a small compiler, whose intermediate form
// is in ops.ts and terms.ts. The passes are:
//
// - simplify/ turns instructions into ops, which do only what the target can, on any number of virtual variables.
// - optimise.ts drops needless jumps, copies and assignments.
// - letters.ts gives each virtual variable a letter or spills it to a cell of `@()`, as a register allocator would.
// - overflows.ts refuses arithmetic that is sure to pass the target's range.
// - listing.ts packs statements, as spelling.ts writes them, into lines. These are then checked as a last safeguard.
//
// The passes share the analyses in flow.ts. The options, the result and the refusals are in translation.ts.

import { errorsIn } from "../analysis/references.js";
import { checkProgram } from "../check/check.js";
import { type HistoricDialect, isHistoric, wholeNumbersOf } from "../language/dialect.js";
import { hasFractions } from "../language/numbers.js";
import { loadProgram } from "../loader/load.js";
import { instructionAt, type Program } from "../lowering/instructions.js";
import { describeBounds } from "../text/bounds.js";
import { counted, withCommas } from "../text/wording.js";
import { vocabulariesWith } from "../vm/vocabularies.js";
import { checkCalls } from "./flow.js";
import { type Allocation, allocate, chooseLetters } from "./letters.js";
import { fitLines, writeListing } from "./listing.js";
import { optimise } from "./optimise.js";
import { checkOverflows, rangeOf } from "./overflows.js";
import { simplify } from "./simplify/simplify.js";
import { Spelling } from "./spelling.js";
import { type Job, Reporter, type TranslateOptions, type Translation } from "./translation.js";

/** This stands for a variable's name when lines are fitted, and is as wide as any cell's name. */
const WIDEST_NAME = "@(65535)";
const NO_LISTING = { text: undefined, bytes: undefined };

/**
 * Turns the program into ops and allocates their variables. Lines are fitted before letters are chosen, so all is done
 * again if some variables turn out to need cells.
 */
function arrange(job: Job, isNarrow: boolean, reservedCells = 0): Allocation {
  const { target, options, reporter } = job;
  const simplified = simplify(job, reservedCells);
  const lean = optimise(simplified.ops);
  const ops = fitLines(lean, new Spelling(target, !!options.crunch, () => (reservedCells > 0 ? WIDEST_NAME : "A")));
  const lettering = chooseLetters(ops);
  const cells = lettering.spilled.size;
  const isFollowed = [...simplified.arrays.areas.values()].some(({ end }) => end === undefined);
  const lacksRoom = cells > reservedCells && (reservedCells === 0 || isFollowed);
  if (lacksRoom && target.original.cells) return arrange(job, isNarrow, cells);
  checkCalls(lean, target, reporter);
  if (isNarrow && !reporter.isRefused) checkOverflows(lean, target, reporter);
  return allocate(ops, lettering, simplified);
}

/** Explains why a program in this dialect cannot be translated, unless it is the standard one. */
function wrongDialect({ dialect }: Program, target: HistoricDialect): string | undefined {
  const start = `this is read as a ${dialect.name}`;
  if (isHistoric(dialect)) return `${start} listing, and only a standard program can be translated`;
  if (!hasFractions(dialect.numbers)) return undefined;
  return `${start} program, and ${target.name} has neither its fractions nor its way of printing; if whole numbers are meant, add the line REM @dialect standard`;
}

/** Makes a listing for an original interpreter out of a standard program. */
export function translateProgram(program: Program, target: HistoricDialect, options: TranslateOptions): Translation {
  const reporter = new Reporter(instructionAt(program, 0));
  const refusal = (): Translation => ({ ...NO_LISTING, diagnostics: reporter.diagnostics, names: [] });
  const mismatch = wrongDialect(program, target);
  if (mismatch) reporter.refuse(mismatch);
  const errors = mismatch ? reporter.diagnostics : errorsIn(program);
  if (errors.length > 0) return { ...refusal(), diagnostics: errors };

  const job = { program, target, options, reporter };
  const isNarrow = wholeNumbersOf(target).max < wholeNumbersOf(program.dialect).max;
  const allocation = arrange(job, isNarrow);
  const listing = reporter.isRefused ? undefined : writeListing(allocation, job);
  if (!listing) return refusal();

  const { text, bytes, origins } = listing;
  const reading = { file: "listing", dialect: target, vocabularyOf: vocabulariesWith([]) };
  for (const { severity, line, message } of checkProgram(loadProgram(text, reading), reading)) {
    if (severity !== "note") reporter.refuse(`the listing would not pass check: ${message}`, origins[line - 1]);
  }
  const { memory = Infinity } = options;
  const size = `the listing takes ${counted(bytes, "byte")}`;
  if (bytes > memory) reporter.refuse(`${size}, which is more than the memory of ${withCommas(memory)}`);
  if (reporter.isRefused) return refusal();
  const beyond = wholeNumbersOf(target).wraps ? "wraps round in silence" : "is an error";
  const range = `${target.name} has 16-bit numbers, from ${describeBounds(rangeOf(target))}`;
  if (isNarrow) reporter.note("narrow-numbers", `${range}, and a result beyond them ${beyond}`);
  return { text, diagnostics: reporter.diagnostics, bytes, names: allocation.names };
}
