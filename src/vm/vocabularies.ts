// Gathers the statements and functions that a dialect has: its built-in words, and those that extensions add.

import type { Dialect } from "../language/dialect.js";
import { QBASIC_WORDS } from "../language/foreign.js";
import { RESERVED_WORDS } from "../language/keywords.js";
import { hasFractions, NUMBER_TYPES, type Numbers, type Value } from "../language/numbers.js";
import type { Signature, Vocabulary } from "../language/vocabulary.js";
import { isWithin } from "../text/bounds.js";
import { LIMITS } from "../text/limits.js";
import { fault, RunFault } from "./faults.js";
import { type Datum, type Runtime, Wait, type Word } from "./runtime.js";
import { contentOf, textOf } from "./state/strings.js";
import { FRACTION_FUNCTIONS, truthValues, wholeFunctions } from "./words/numeric.js";
import { CLEAR, HISTORIC_FUNCTIONS, HISTORIC_STATEMENTS, STORAGE_FUNCTIONS } from "./words/storage.js";
import { characterFunctions, STRING_FUNCTIONS } from "./words/strings.js";
import { CONSOLE_FUNCTIONS, CONSOLE_STATEMENTS, SYSTEM_FUNCTIONS, SYSTEM_STATEMENTS } from "./words/system.js";

/** What an extension may do to the program that calls it. */
export interface ExtensionContext {
  /** Adds to the program's output, with no line end of its own. */
  print(text: string): void;
}

/** An added statement or function. An error that `run` throws becomes a run-time error at the caller's place. */
export interface ExtensionWord extends Pick<Signature, "name" | "parameters" | "optional" | "help" | "endsRun"> {
  /** A "real" function may give a fraction, in a dialect that has them. By default a number must be whole. */
  readonly result?: "number" | "real";
  /** A function gives a string if its name ends in `$`, and otherwise a number or a boolean, or a promise of one. */
  run(context: ExtensionContext, ...args: (Value | undefined)[]): unknown;
}

/** Words for the standard and qbasic dialects. They replace built-ins of the same name, and a program may take their names. */
export interface Extension {
  readonly statements?: readonly ExtensionWord[];
  readonly functions?: readonly ExtensionWord[];
}

/** An extension that comes with the package, such as the robot's. */
export interface BundledExtension extends Extension, Pick<Vocabulary, "foreign"> {}

function checkResult(name: string, isReal: boolean, result: unknown, numbers: Numbers, { effort }: Runtime): Datum {
  const refuse = (why: string): never => {
    throw fault("extension", `${name} ${why}`);
  };
  if (name.endsWith("$")) return typeof result === "string" ? textOf(result, effort) : refuse("did not give a string");
  if (typeof result === "boolean") return result ? numbers.truth : 0;
  const value = typeof result === "number" ? result : Number.NaN;
  if (isReal) {
    if (!Number.isFinite(value)) refuse("did not give a finite number");
    if (hasFractions(numbers)) return value;
    if (!Number.isInteger(value)) refuse(`gave ${value}, but this dialect has no fractions; add REM @dialect qbasic`);
  }
  if (!Number.isInteger(value)) refuse("did not give a whole number");
  if (!isWithin(value, NUMBER_TYPES.long)) throw fault("overflow", `overflow: ${name} gave ${value}`);
  return value | 0;
}

const asFault = (thrown: unknown): RunFault =>
  thrown instanceof RunFault ? thrown : fault("extension", thrown instanceof Error ? thrown.message : String(thrown));

/** `instanceof` would miss a promise from another frame or context. */
const isPromise = (result: unknown): result is Promise<unknown> =>
  typeof result === "object" && Object.prototype.toString.call(result) === "[object Promise]";

function checkName({ name }: ExtensionWord): void {
  const word = name.toUpperCase();
  const isWellFormed = /^[A-Z]\w*\$?$/.test(word) && word.length <= LIMITS.wordLength;
  if (!isWellFormed || (RESERVED_WORDS as readonly string[]).includes(word)) {
    throw new TypeError(`"${name}" cannot be the name of a statement or function`);
  }
}

/** Wraps an embedder's word, to check its results and turn its errors into faults. A promise needs `mayWait`. */
function wrapExtensionWord(word: ExtensionWord, givesValue: boolean, mayWait: boolean, numbers: Numbers): Word {
  const name = word.name.toUpperCase();
  const isReal = word.result === "real";
  return {
    ...word,
    name,
    result: name.endsWith("$") ? "string" : isReal && hasFractions(numbers) ? "double" : "number",
    isAdded: true,
    mayWait,
    run(runtime: Runtime, ...operands: Datum[]): unknown {
      const { effort } = runtime;
      const args = operands.map((operand) => (typeof operand === "number" ? operand : contentOf(operand, effort)));
      for (const value of args) if (typeof value === "string") effort.spent += value.length;
      let isAwaited = false;
      const print = (text: string): void => {
        runtime.printer.text(String(text));
        if (isAwaited) runtime.printer.flush();
      };
      const checked = (result: unknown): Datum | undefined =>
        givesValue ? checkResult(name, isReal, result, numbers, runtime) : undefined;
      try {
        const given = word.run({ print }, ...args);
        if (!isPromise(given)) return checked(given);
        isAwaited = mayWait;
        const wait = Wait.forPromise(given.then(checked, (thrown) => Promise.reject(asFault(thrown))));
        if (mayWait) return wait;
        throw fault("extension", `${name} gave a promise, but a run cannot wait for one`);
      } catch (thrown) {
        throw asFault(thrown);
      }
    },
  };
}

export type VocabularyOf = (dialect: Dialect) => Vocabulary;

const among = (words: readonly Word[], names: readonly string[] = []): Word[] =>
  words.filter(({ name }) => names.includes(name));

const modernFunctions = (numbers: Numbers): Word[] => [
  ...truthValues(numbers),
  ...STRING_FUNCTIONS,
  ...SYSTEM_FUNCTIONS,
];

type BuiltIns = (dialect: Dialect) => [statements: readonly Word[], functions: readonly Word[]];

/** A later word replaces an earlier one of the same name. */
const BUILT_INS: Readonly<Record<Dialect["vocabulary"]["builtIns"], BuiltIns>> = {
  standard: ({ numbers }) => [SYSTEM_STATEMENTS, [...wholeFunctions(numbers), ...modernFunctions(numbers)]],
  qbasic: ({ numbers, codePage }) => [
    [...SYSTEM_STATEMENTS, CLEAR, ...CONSOLE_STATEMENTS],
    [
      ...modernFunctions(numbers),
      ...FRACTION_FUNCTIONS,
      ...CONSOLE_FUNCTIONS,
      ...characterFunctions(codePage),
      ...STORAGE_FUNCTIONS,
    ],
  ],
  historic: ({ numbers, syntax: { wordLists } }) => [
    among(HISTORIC_STATEMENTS, wordLists?.statements),
    among([...wholeFunctions(numbers), ...HISTORIC_FUNCTIONS], wordLists?.values),
  ],
};

/**
 * Returns a function from a dialect to its built-in words, with the extensions' words if the dialect takes them. With
 * `hasOwnClock`, reading the clock calls the embedder, so it is compiled as a use of the screen is.
 */
export function vocabulariesWith(
  extensions: readonly BundledExtension[],
  mayWait = false,
  hasOwnClock = false,
): VocabularyOf {
  const adapted = (word: Word): Word =>
    hasOwnClock && word.readsClock ? { ...word, mayWait, usesScreen: true } : word;
  const byName = (words: readonly Word[]): Map<string, Word> =>
    new Map(words.map((word) => [word.name, adapted(word)]));
  const statements = extensions.flatMap((extension) => extension.statements ?? []);
  const functions = extensions.flatMap((extension) => extension.functions ?? []);
  for (const word of [...statements, ...functions]) checkName(word);
  const foreign = extensions.flatMap((extension) => extension.foreign ?? []);
  return (dialect) => {
    const { builtIns, takesExtensions, pointsToQbasic } = dialect.vocabulary;
    const [ownStatements, ownFunctions] = BUILT_INS[builtIns](dialect);
    const added = (words: readonly ExtensionWord[], giveValues: boolean): Word[] =>
      takesExtensions ? words.map((word) => wrapExtensionWord(word, giveValues, mayWait, dialect.numbers)) : [];
    return {
      statements: byName([...ownStatements, ...added(statements, false)]),
      functions: byName([...ownFunctions, ...added(functions, true)]),
      foreign: [...(takesExtensions ? foreign : []), ...(pointsToQbasic ? QBASIC_WORDS : [])],
    };
  };
}
