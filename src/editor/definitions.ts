import { hasNumber } from "../parser/listing.js";
import { destinationsOf } from "../parser/walk.js";
import type { LineSymbol, Procedure, Scope } from "../resolver/symbols.js";
import { addTo, matchAt } from "../text/search.js";
import type { Definition, Range } from "./answers.js";
import { describe } from "./hover.js";
import { type Lines, rangeOf } from "./lines.js";
import { asWritten, kindOfMeaning, type Mentions, type Named } from "./mentions.js";

const covering = (a: Range, b: Range): Range => ({ from: Math.min(a.from, b.from), to: Math.max(a.to, b.to) });

/** Gives the text that follows a line's number or a label. */
const restOfLine = (text: string, offset: number): string =>
  (matchAt(/[^\r\n]*/y, text, offset) ?? "").replace(/^\s*:/, "").trim();

/** Finds the range of each procedure, from its first statement to its last. */
function extentsIn({ program: { listing, bindings } }: Lines): Map<Scope, Range> {
  const extents = new Map<Scope, Range>();
  let scope = bindings.main;
  for (const line of listing.lines) {
    for (const statement of line.statements) {
      scope = bindings.scopeAt(statement, scope);
      const range = rangeOf(line, statement);
      if (scope.procedure) extents.set(scope, covering(range, extents.get(scope) ?? range));
      scope = bindings.scopeAfter(statement, scope);
    }
  }
  return extents;
}

/** Finds, for each scope, the lines whose numbers a statement names. */
function destinationsIn({ lines, scopes }: Mentions): Map<Scope, LineSymbol[]> {
  const { listing } = lines.program;
  const written = listing.lines.flatMap(({ statements }) => statements.flatMap(destinationsOf));
  const numbers = new Set(written.flatMap((each) => (each.kind === "number" ? each.value : [])));
  const destinations = new Map<Scope, LineSymbol[]>();
  for (const line of listing.lines.filter(hasNumber)) {
    if (numbers.has(line.number)) addTo(destinations, scopes.on(line, 0), { kind: "line", line });
  }
  return destinations;
}

/** Lists what a scope defines, apart from what it only shares and a function's result. */
function namesOf(scope: Scope): Named[] {
  const stored = [...scope.variables.values(), ...scope.arrays.values()];
  const own = stored.filter((each) => each.scope === scope && asWritten(each) === each);
  return [...own, ...scope.constants.values(), ...scope.labels.values()];
}

export function definitionsIn(mentions: Mentions): Definition[] {
  const { lines } = mentions;
  const { bindings } = lines.program;
  const [extents, destinations] = [extentsIn(lines), destinationsIn(mentions)];

  function definitionOf(symbol: Named | LineSymbol): Definition[] {
    const range = mentions.definitionOf(symbol);
    if (!range) return [];
    const inner = symbol.kind === "procedure" ? symbol.scope : undefined;
    const name = lines.text.slice(range.from, range.to) + (symbol.kind === "array" ? "()" : "");
    const isPlace = symbol.kind === "line" || symbol.kind === "label";
    const detail = isPlace ? restOfLine(lines.text, range.to) : describe(mentions, symbol)?.syntax;
    const kind = kindOfMeaning(symbol) as Definition["kind"];
    const extent = covering(range, (inner && extents.get(inner)) ?? range);
    const members = inner ? within(inner) : [];
    return [{ ...range, name, kind, detail: (detail !== name && detail) || undefined, extent, members }];
  }

  function within(scope: Scope, procedures: readonly Procedure[] = []): Definition[] {
    const symbols = [...namesOf(scope), ...(destinations.get(scope) ?? []), ...procedures];
    return symbols.flatMap(definitionOf).sort((a, b) => a.from - b.from);
  }

  const procedures = bindings.scopes.flatMap(({ procedure }) => procedure ?? []);
  return within(bindings.main, procedures);
}
