import { checkProgram } from "../program/check.js";
import { contradictionIn, type RenumberOptions } from "../renumber/options.js";
import { type Renumbering, renumberProgram } from "../renumber/renumber.js";
import type { Diagnostic } from "../syntax/diagnostic.js";
import { loadSource, type SourceOptions } from "./source.js";

/** The errors, warnings and notes that can be found without running the program, in file order. */
export function check(source: string, options: SourceOptions = {}): Diagnostic[] {
  const { loaded, loadOptions } = loadSource(source, options);
  return checkProgram(loaded, loadOptions);
}

/** Renumbers a program, or refuses with diagnostics. Options that contradict each other throw a RangeError. */
export function renumber(source: string, options: SourceOptions & RenumberOptions = {}): Renumbering {
  const contradiction = contradictionIn(options, String);
  if (contradiction) throw new RangeError(contradiction);
  const { loaded, loadOptions } = loadSource(source, options, true);
  const { text, diagnostics } = renumberProgram(source, loaded.program, loadOptions, options);
  return { text, diagnostics };
}
