// Name lookup: the symbol table, with the rules for what a name means in a scope.

import { typeOfName } from "../language/dialect.js";
import { TAB } from "../language/keywords.js";
import { kindOfType, SUFFIXES, type ValueType } from "../language/numbers.js";
import { DEFAULT_BOUND, FREE_ARRAY, NO_VOCABULARY, type Signature } from "../language/vocabulary.js";
import type { ParsedLine, Reference, StatementOf } from "../parser/tree.js";
import { getOrAdd } from "../text/search.js";
import type { Bindings } from "./bindings.js";
import type { ArraySymbol, BuiltIn, Constant, Meaning, Procedure, Scope, Slots, Stored, Variable } from "./symbols.js";

/** The variables and arrays that earlier runs at a prompt have left. */
export interface PromptState {
  readonly slots?: Slots;
  hasVariable(name: string): boolean;
  /** The numbers of subscripts that DIMs have given the array. */
  dimensionsOf(name: string): readonly number[];
  /** The names that the direct line sees ahead of the program's own, such as the locals of a paused call. */
  readonly pausedScope?: Pick<Scope, "variables" | "arrays" | "constants">;
  /** The type that an AS gave a name which the direct line uses. */
  typeOf?(kind: Stored["kind"], name: string): ValueType | undefined;
  /** The type of an explicitly typed symbol, which every spelling of its name then shares. */
  explicitTypeOf?(isArray: boolean, stem: string): ValueType | undefined;
  /** The default types and the OPTION BASE that earlier lines and runs have set. */
  readonly defaultTypes?: DefaultTypes;
  readonly arrayBase?: number;
}

export const NO_PROMPT_STATE: PromptState = { hasVariable: () => false, dimensionsOf: () => [] };

/** Returns the scope that owns an undeclared name. For a DEF, that is the main program. */
const ownerOf = (scope: Scope, main: Scope): Scope => (scope.procedure?.word === "DEF" ? main : scope);

/** Returns the main program's symbol if the scope can see it, which a DEF always can. */
const ifVisible = <Global extends Stored>(global: Global | undefined, scope: Scope): Global | undefined =>
  global?.isShared || scope.procedure?.word === "DEF" ? global : undefined;

/** The type of the names that start with each letter, where a DEFINT or its like has set one. */
export type DefaultTypes = ReadonlyMap<string, ValueType>;

const SUFFIX_OF = new Map<ValueType, string>(Object.entries(SUFFIXES).map(([suffix, type]) => [type, suffix]));

const TAB_ITEM: Meaning = { kind: "tab" };
export const UNKNOWN: Meaning = { kind: "unknown" };
/** An array with more dimensions than this is too large to be made without a DIM. */
export const MOST_IMPLIED_DIMENSIONS = 3;

/** Makes symbols, and says what a name means in a scope. Assigning or declaring a built-in's name takes it over. */
export class SymbolTable {
  /** Whether the names being bound are those of a direct line. */
  isAtPrompt = false;
  /** The default types in force at the statement being bound. */
  defaultTypes: DefaultTypes = new Map();

  constructor(
    readonly bindings: Bindings,
    private readonly earlier = NO_PROMPT_STATE,
    private readonly vocabulary = NO_VOCABULARY,
  ) {}

  get pausedScope(): PromptState["pausedScope"] {
    return this.isAtPrompt ? this.earlier.pausedScope : undefined;
  }

  /** Applies a DEFINT or its like to the names below it. */
  setDefaultType({ type, ranges }: StatementOf<"default-type">): void {
    if (!this.bindings.numbers.suffixesAreOptional) return;
    const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].filter((letter) =>
      ranges.some(([first, last]) => letter >= first && letter <= last),
    );
    this.defaultTypes = new Map([...this.defaultTypes, ...letters.map((letter) => [letter, type] as const)]);
  }

  /** The name without any suffix that is optional. */
  stemOf(name: string): string {
    const { suffixes, suffixesAreOptional } = this.bindings.numbers;
    return suffixesAreOptional && suffixes[name.slice(-1)] ? name.slice(0, -1) : name;
  }

  /** The type that a name's suffix gives it, or else its first letter. */
  spelledType(name: string): ValueType {
    const { suffixes, usual } = this.bindings.numbers;
    const earlier = this.isAtPrompt ? this.earlier.defaultTypes?.get(name.charAt(0)) : undefined;
    return suffixes[name.slice(-1)] ?? this.defaultTypes.get(name.charAt(0)) ?? earlier ?? usual;
  }

  /**
   * The one name that all spellings of a symbol share. Where suffixes are optional, a symbol of the usual type, or one
   * that is explicitly typed, goes by its stem. Any other goes by its stem and its type's suffix.
   */
  canonical(name: string, scope: Scope, isArray: boolean): string {
    const { suffixesAreOptional, usual } = this.bindings.numbers;
    if (!suffixesAreOptional) return name;
    const stem = this.stemOf(name);
    const type = this.spelledType(name);
    const suffixed = stem + SUFFIX_OF.get(type);
    if ((isArray ? scope.arrays : scope.variables).has(suffixed)) return suffixed;
    const bare = isArray ? this.arrayIn(scope, stem) : this.variableIn(scope, stem);
    const earlier = this.isAtPrompt ? this.earlier.explicitTypeOf?.(isArray, stem) : undefined;
    const explicit = bare && this.bindings.explicitlyTyped.has(bare) ? bare.type : earlier;
    if (explicit) return stem === name || explicit === type ? stem : suffixed;
    return type === usual ? stem : suffixed;
  }

  /** Whether merely using an array of this name makes it. A long name must be set, or it may be a misspelt function. */
  needsNoDim(name: string, isSet: boolean): boolean {
    if (!this.bindings.syntax.arrays.anyNameImplied) return /^.\$?$/.test(name);
    return isSet || /^.\d?$/.test(this.stemOf(name)) || this.earlier.typeOf?.("array", name) !== undefined;
  }

  impliedType(kind: Stored["kind"], name: string): ValueType {
    return (this.isAtPrompt ? this.earlier.typeOf?.(kind, name) : undefined) ?? typeOfName(name, this.bindings.numbers);
  }

  variableIn(scope: Scope, name: string): Variable | Constant | undefined {
    const { main } = this.bindings;
    const pausedScope = this.pausedScope?.constants.get(name) ?? this.pausedScope?.variables.get(name);
    const own = pausedScope ?? scope.constants.get(name) ?? scope.variables.get(name);
    if (own || scope === main) return own;
    return main.constants.get(name) ?? ifVisible(main.variables.get(name), scope);
  }

  arrayIn(scope: Scope, name: string): ArraySymbol | undefined {
    const { main } = this.bindings;
    if (name === FREE_ARRAY.name)
      return main.arrays.get(name) ?? this.addArray(main, name, this.bindings.numbers.whole, false);
    const found =
      this.pausedScope?.arrays.get(name) ?? scope.arrays.get(name) ?? ifVisible(main.arrays.get(name), scope);
    if (found || ownerOf(scope, main) !== main || this.earlier.dimensionsOf(name).length === 0) return found;
    return this.addArray(main, name, this.impliedType("array", name), true);
  }

  addVariable(scope: Scope, name: string, type: ValueType): Variable {
    const variable = this.bindings.newVariable(scope, type, name);
    scope.variables.set(name, variable);
    return variable;
  }

  addArray(scope: Scope, name: string, type: ValueType, needsDim: boolean): ArraySymbol {
    const array = this.bindings.newArray(scope, type, name, needsDim);
    if (!scope.procedure) for (const count of this.earlier.dimensionsOf(name)) array.dimensions.add(count);
    scope.arrays.set(name, array);
    return array;
  }

  private builtIn(kind: BuiltIn["kind"], word: Signature): Meaning {
    return getOrAdd(this.bindings.words, word, () => ({ kind, word }));
  }

  private functionNamed(name: string): Procedure | undefined {
    const { procedures, numbers } = this.bindings;
    const procedure = procedures.get(name);
    if (procedure || !numbers.suffixesAreOptional || procedures.size === 0) return procedure?.result && procedure;
    // A call may leave out a numeric function's suffix, or add the one that its type has.
    const stem = this.stemOf(name);
    const wanted = this.spelledType(name);
    const fits = (type: ValueType): boolean =>
      stem === name ? kindOfType(type) === kindOfType(wanted) : type === wanted;
    return ["", ...SUFFIX_OF.values()]
      .map((suffix) => procedures.get(stem + suffix))
      .find((each) => each?.result && fits(each.result.symbol.type));
  }

  command({ name }: Reference): Meaning {
    const word = this.vocabulary.statements.get(name);
    return this.bindings.procedures.get(name) ?? (word ? this.builtIn("command", word) : UNKNOWN);
  }

  /** Resolves a variable or a cell. An array that needs no DIM has as many subscripts as its first use gives it. */
  storage({ name: spelling, args }: Reference, scope: Scope, isSet = false): Meaning {
    const { syntax, procedures } = this.bindings;
    const name = this.canonical(spelling, scope, args !== undefined);
    const owner = ownerOf(scope, this.bindings.main);
    if (!args) {
      if (name === FREE_ARRAY.name) return UNKNOWN;
      const declared = this.variableIn(scope, name) ?? this.functionNamed(spelling);
      return declared ?? this.addVariable(owner, name, this.impliedType("variable", name));
    }
    const known = this.arrayIn(scope, name) ?? this.functionNamed(spelling);
    const word = known ? undefined : this.vocabulary.functions.get(spelling);
    if (word?.whenAssigned && syntax.assignsToFunctions) return this.builtIn("function", word);
    if (!known && spelling === TAB.words[0]) return TAB_ITEM;
    if (!known && !this.needsNoDim(name, isSet && !word && !procedures.has(spelling))) return UNKNOWN;
    const array = known ?? this.addArray(owner, name, this.impliedType("array", name), false);
    if (array.kind !== "array" || array.needsDim || array.defaultBounds) return array;
    if (name === FREE_ARRAY.name) array.defaultBounds = [FREE_ARRAY.bound];
    else if (args.length > 0 && args.length <= Math.min(syntax.arrays.mostDimensions, MOST_IMPLIED_DIMENSIONS))
      array.defaultBounds = args.map(() => DEFAULT_BOUND);
    if (array.defaultBounds) array.dimensions.add(array.defaultBounds.length);
    return array;
  }

  /** Resolves a name in an expression. With `declaredOnly`, no variable is made for it. */
  value(reference: Reference, scope: Scope, declaredOnly = false): Meaning {
    const word = this.vocabulary.functions.get(reference.name);
    if (word && !this.isTaken(reference, word, scope)) return this.builtIn("function", word);
    if (!declaredOnly) return this.storage(reference, scope);
    const name = this.canonical(reference.name, scope, false);
    return (!reference.args && this.variableIn(scope, name)) || UNKNOWN;
  }

  private isTaken({ name: spelling, args }: Reference, word: Signature, scope: Scope): boolean {
    if (this.functionNamed(spelling)) return true;
    const name = this.canonical(spelling, scope, args !== undefined);
    if (args) return this.arrayIn(scope, name)?.needsDim ?? false;
    // Old listings may use this name as a variable. Without brackets it cannot be the function, which needs arguments.
    if (word.needsSpaces && word.parameters?.length) return true;
    return this.variableIn(scope, name) !== undefined || this.earlier.hasVariable(name);
  }
}

/** Makes a table for looking names up, with the default types that are in force after these lines. */
export function tableAfter(lines: readonly ParsedLine[], bindings: Bindings): SymbolTable {
  const table = new SymbolTable(bindings);
  for (const { statements } of bindings.numbers.suffixesAreOptional ? lines : []) {
    for (const statement of statements) if (statement.kind === "default-type") table.setDefaultType(statement);
  }
  return table;
}

export function describeCrossing(from: Procedure | undefined, to: Procedure | undefined): string {
  if (from) return `a jump cannot leave ${from.title}; EXIT ${from.word} goes back to its caller`;
  return `a jump cannot enter ${to ? to.title : "a procedure"}; call it by its name`;
}
