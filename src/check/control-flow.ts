import type { FaultyLines } from "../analysis/faulty-lines.js";
import type { Flow } from "../analysis/flow.js";
import { countersChangedByGosubs, storedIn } from "../analysis/variable-uses.js";
import { type Instruction, instructionAt, type Operation, type Program } from "../lowering/instructions.js";
import { textStartOf } from "../parser/listing.js";
import type { ParsedLine, Statement } from "../parser/tree.js";
import type { Diagnostic } from "../text/diagnostic.js";
import { countWhile } from "../text/search.js";
import { whereIs } from "../text/source.js";
import { counted } from "../text/wording.js";
import { isMeantAsLabel, jumpsToNames } from "./labels.js";
import { note, warn } from "./queries.js";

/** Comments, DATA and prose do not count as code. */
const NO_CODE: readonly Operation["kind"][] = ["nothing", "fault", "finish"];

/** These statements must be written whether or not a run comes to them. */
const FRAMEWORK: readonly Statement["kind"][] = ["procedure", "define", "loop", "wend", "next"];

function isFramework({ line, at }: Instruction): boolean {
  const statement = line.statements[countWhile(line.statements, (each) => each.at <= at) - 1];
  return statement !== undefined && FRAMEWORK.includes(statement.kind);
}

/** Whether an unreachable instruction deserves a warning. The customary END after an endless loop does not. */
function isMissed({ instructions, dialect }: Program, address: number): boolean {
  const [instruction, before] = [instructions[address] as Instruction, instructions[address - 1]];
  if (!dialect.syntax.structured) return true;
  const followsLoop = before?.line.statements.at(-1)?.kind === "loop";
  return !isFramework(instruction) && !(instruction.operation.kind === "end" && followsLoop);
}

/** Gives one warning for each stretch of lines that no path reaches. */
function unreachableLines(program: Program, flow: Flow): Diagnostic[] {
  if (flow.faulty.mayJumpAnywhere || flow.faulty.mayBreakBlocks || jumpsToNames(program).some(isMeantAsLabel))
    return [];
  const isReached = flow.reachable();
  const isLive = new Map<ParsedLine, boolean>();
  program.instructions.forEach(({ operation, line, begins }, address) => {
    if (!begins || NO_CODE.includes(operation.kind)) return;
    if (isReached(address)) isLive.set(line, true);
    else if (!isLive.has(line) && isMissed(program, address)) isLive.set(line, false);
  });
  const stretches: ParsedLine[][] = [[]];
  for (const [line, live] of isLive) {
    if (!live) stretches.at(-1)?.push(line);
    else if (stretches.at(-1)?.length) stretches.push([]);
  }
  return stretches.flatMap(([first, ...rest]) => {
    if (!first) return [];
    const others = rest.length > 0 ? `, nor can the ${counted(rest.length, "line")} after it` : "";
    const span = { at: textStartOf(first), end: first.text.trimEnd().length };
    return warn("unreachable", first, span, `unreachable: this line cannot be reached${others}`);
  });
}

function strayReturns(program: Program, flow: Flow): Diagnostic[] {
  if (flow.faulty.mayBreakBlocks) return [];
  const message = "this RETURN can be reached without a GOSUB; is an END missing before the subroutine?";
  return flow.returnsWithoutCall().map((address) => {
    const { line, at } = instructionAt(program, address);
    return warn("stray-return", line, at, message);
  });
}

/** Warns of each FOR that no NEXT anywhere could continue. */
function unfinishedLoops(program: Program, faulty: FaultyLines): Diagnostic[] {
  const { instructions, dialect, faults } = program;
  const continued = new Set(
    instructions.flatMap(({ operation }) => (operation.kind === "next" ? [storedIn(operation.counter)] : [])),
  );
  if (continued.has(undefined) || faulty.mayHold("NEXT") || (dialect.syntax.faultsWait && faults.length > 0)) return [];
  return instructions.flatMap(({ operation, line, at }) => {
    const counter = operation.kind === "for" ? storedIn(operation.counter) : undefined;
    if (!counter || continued.has(counter)) return [];
    return warn("unfinished-loop", line, at, `this FOR has no NEXT ${counter.name}, so it never repeats`);
  });
}

export function faultsOfFlow(program: Program, flow: Flow): Diagnostic[] {
  return [...unreachableLines(program, flow), ...strayReturns(program, flow), ...unfinishedLoops(program, flow.faulty)];
}

/** Notes each procedure that is called only by itself, or not at all. */
export function uncalledProcedures({ bindings }: Program, faulty: FaultyLines): Diagnostic[] {
  return [...bindings.procedures.values()]
    .filter(({ isCalled, name }) => !isCalled && !faulty.mayHoldName(name))
    .map(({ title, definition: { line, span } }) => note("never-called", line, span, `${title} is never called`));
}

/** Notes each GOSUB, inside a FOR loop, whose subroutine sets the loop's variable. */
export function changedCounters(program: Program): Diagnostic[] {
  if (program.counterTypes.size === 0) return [];
  return countersChangedByGosubs(program).map(({ address, counter, setAt }) => {
    const { line, at } = instructionAt(program, address);
    const setter = instructionAt(program, setAt).line;
    const message = `this GOSUB changes ${counter.name}, the variable of the FOR around it, at ${whereIs(setter)}`;
    return note("changed-counter", line, at, message);
  });
}
