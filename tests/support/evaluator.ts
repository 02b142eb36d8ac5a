// A plain tree-walking evaluator of the standard and qbasic dialects, written from their references for the
// differential tests. It shares the parser and the random numbers with the engine, and nothing else.
import { Random } from "../../src/vm/devices/random.js";
import { CONTROLS, HALT, PASSAGES } from "./evaluator/control.js";
import { EFFECTS } from "./evaluator/effects.js";
import { Failure, fail, STANDARD } from "./evaluator/operations.js";
import { Outline } from "./evaluator/outline.js";
import { QBASIC } from "./evaluator/qbasic.js";
import { findScopes } from "./evaluator/scopes.js";
import { Frame } from "./evaluator/storage.js";
import { withSuffixes } from "./evaluator/suffixes.js";

class Run {
  output = "";
  steps = 0;
  dataRead = 0;
  random = new Random(1);
  /** The kinds of statement that have been executed. */
  kinds = new Set();
  /** The steps that have worked with each sort of value. */
  stepsWith = { fraction: new Set(), string: new Set(), large: new Set() };

  constructor({ dialect, listing }, { answers, maxSteps }) {
    this.answers = [...answers];
    this.maxSteps = maxSteps;
    this.rules = dialect.name === "qbasic" ? QBASIC : STANDARD;
    this.outline = new Outline(this.rules === QBASIC ? withSuffixes(listing.lines) : listing.lines);
    const { main, procedures, constants } = findScopes(this.outline.code);
    this.procedures = procedures;
    this.constants = constants;
    this.frame = new Frame(main);
  }

  write(text) {
    this.output += text;
  }

  noted(operand) {
    const { value } = operand;
    const { stepsWith, steps } = this;
    if (typeof value === "string") stepsWith.string.add(steps);
    else if (!Number.isInteger(value)) stepsWith.fraction.add(steps);
    else if (Math.abs(value) > 2 ** 24) stepsWith.large.add(steps);
    return operand;
  }

  step({ statement, line }) {
    this.line = line;
    if (this.steps === this.maxSteps) fail("stopped at the limit", statement.at);
    this.steps++;
    this.kinds.add(statement.kind);
  }

  /** A failure leaves the line as it is, for the report. */
  within(frame, action) {
    const caller = { frame: this.frame, line: this.line };
    this.frame = frame;
    action();
    Object.assign(this, caller);
  }

  /** Runs to the end of the present call, or of the program. */
  continueFrom(start) {
    const { code } = this.outline;
    for (let address = start; address < code.length; ) {
      const entry = code[address++];
      const { statement } = entry;
      const { kind } = statement;
      if (!PASSAGES[kind]) this.step(entry);
      if (EFFECTS[kind]) EFFECTS[kind](this, statement);
      else address = (PASSAGES[kind] ?? CONTROLS[kind])(this, statement, entry) ?? address;
    }
  }
}

/** Runs the program, and gives the error that ends it, if one does. */
function errorOf(run) {
  try {
    run.continueFrom(0);
  } catch (thrown) {
    if (thrown === HALT) return undefined;
    if (!(thrown instanceof Failure)) throw thrown;
    const { row, text } = run.line;
    return { line: row, column: [...text.slice(0, thrown.at)].length + 1, words: thrown.words };
  }
}

/** Takes a loaded program, and reads only its dialect and its parsed lines. */
export function evaluate(program, settings) {
  const run = new Run(program, settings);
  const error = errorOf(run);
  return { output: run.output, steps: run.steps, kinds: run.kinds, stepsWith: run.stepsWith, error };
}
