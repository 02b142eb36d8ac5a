import type { FaultyLines } from "../analysis/faulty-lines.js";
import type { Program } from "../lowering/instructions.js";
import { hasNumber, isNumberAlone, lacksNumber, textStartOf } from "../parser/listing.js";
import { faultOn } from "../parser/walk.js";
import type { Label, Site, Variable } from "../resolver/symbols.js";
import type { Diagnostic } from "../text/diagnostic.js";
import { replacing, skipSpaces, whereIs } from "../text/source.js";
import { closest, MOST_SUGGESTIONS, suggesting } from "../text/spelling.js";
import { note, warn } from "./queries.js";

/** A jump or RESTORE whose destination is just a variable. */
interface JumpToName extends Site {
  readonly variable: Variable;
  /** The label that has the variable's name, if any. */
  readonly label: Label | undefined;
}

const labelsOf = ({ bindings }: Program): Label[] => bindings.scopes.flatMap(({ labels }) => [...labels.values()]);

export function jumpsToNames(program: Program): JumpToName[] {
  if (!program.dialect.syntax.structured) return [];
  const labels = new Map(labelsOf(program).map((label) => [label.name, label]));
  const jumps: JumpToName[] = [];
  for (const { line, expression, value } of program.mentions) {
    if (expression.kind !== "name" || value.kind !== "variable" || value.name !== expression.name) continue;
    jumps.push({ line, span: expression, variable: value, label: labels.get(value.name) });
  }
  return jumps;
}

export const isMeantAsLabel = ({ variable, label }: JumpToName): boolean => label !== undefined || !variable.definition;

/** Warns of jumps to a name that is neither a label nor a variable that is set, or that is both. */
export function missedLabels(program: Program, jumps: readonly JumpToName[], faulty?: FaultyLines): Diagnostic[] {
  const names = labelsOf(program).map(({ name }) => name);
  return jumps.filter(isMeantAsLabel).flatMap(({ line, span, variable: { name }, label }, index) => {
    if (label) {
      const message = `${name} is also a variable, so this takes its value as a line number and misses the label at ${whereIs(label.definition.line)}; rename one of them`;
      return warn("hidden-label", line, span, message);
    }
    if (faulty?.mention(name)) return [];
    const meant = index < MOST_SUGGESTIONS ? closest(name, names) : undefined;
    const message = `there is no label ${name}, and a variable of that name is never set${suggesting(meant)}`;
    return warn("unknown-label", line, span, message, replacing(span, meant));
  });
}

export function unusedLabels(program: Program, faulty: FaultyLines): Diagnostic[] {
  const hidden = new Set(jumpsToNames(program).map(({ variable }) => variable.name));
  return labelsOf(program)
    .filter((label) => program.bindings.usesOf(label).length < 2)
    .filter(({ name }) => !hidden.has(name) && !faulty.mention(name))
    .map(({ name, definition: { line, span } }) =>
      note("unused-label", line, span, `${name} is read as a label, but nothing jumps to it`),
    );
}

/** Warns of duplicate and out-of-order numbers in a numbered file. */
export function oddNumbers({ listing }: Program): Diagnostic[] {
  if (!listing.numbered) return [];
  const replacements = listing.dropped.filter(({ line, by }) => line !== by);
  const duplicates = replacements.map(({ line, by }) => {
    const verb = isNumberAlone(by) ? "deletes" : "replaces";
    const message = `duplicate line number: this ${verb} the line ${line.number} at ${whereIs(line)}`;
    return warn("duplicate-line", by, skipSpaces(by.text, 0), message);
  });
  const replacers = new Set(replacements.map(({ by }) => by));
  const inFile = [...listing.lines.filter(hasNumber), ...replacements.map(({ line }) => line)].sort(
    (a, b) => a.row - b.row,
  );
  const misplaced = inFile.flatMap((line, index) => {
    const above = inFile[index - 1];
    if (!above || above.number <= line.number || replacers.has(line)) return [];
    const message = `line ${line.number} is out of order: it stands after line ${above.number}, but runs before it`;
    return warn("line-order", line, skipSpaces(line.text, 0), message);
  });
  return [...duplicates, ...misplaced];
}

/** Notes a statement that is the only one without a number, since it turns the others' numbers into labels. */
export function unnumberedLine({ listing, mentions }: Program): Diagnostic[] {
  const [line, another] = listing.lines.filter(lacksNumber);
  if (!line || another || faultOn(line)) return [];
  const targets = new Set(mentions.map(({ value }) => (value.kind === "number" ? value.value : undefined)));
  if (listing.lines.filter(hasNumber).every(({ number }) => targets.has(number))) return [];
  const message =
    "only this line has no number, so the lines run in the file's order and their numbers are just labels";
  return [note("unnumbered-line", line, textStartOf(line), message)];
}
