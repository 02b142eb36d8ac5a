import { type Diagnostic, diagnose } from "../syntax/diagnostic.js";
import { skipSpaces } from "../syntax/source.js";
import type { ParsedLine } from "../syntax/tree.js";

/** Abandons a renumbering. */
export class Refusal extends Error {
  readonly diagnostic: Diagnostic;

  constructor(line: ParsedLine, message: string) {
    super(message);
    this.diagnostic = diagnose("error", line, skipSpaces(line.text, 0), message);
  }
}
