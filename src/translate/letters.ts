import { Liveness } from "./flow.js";
import type { Op } from "./ops.js";
import { tidy } from "./optimise.js";
import type { Simplified } from "./simplify/simplify.js";
import { newTemporary, type Term, type VirtualVariable } from "./terms.js";
import type { Renaming } from "./translation.js";

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** A set of letters is a mask with a bit for each. */
const EVERY_LETTER = 2 ** ALPHABET.length - 1;

/** Once the search has cost too much, only a variable that is live for at most this many ops is given a letter. */
const SHORT_LIFE = 64;

interface Lettering {
  readonly letters: Map<VirtualVariable, string>;
  /** The variables that have a letter and are read before they are set. */
  readonly unset: VirtualVariable[];
  /** The variables for which no letter is free, each with the first op that uses it. */
  readonly spilled: Map<VirtualVariable, Op>;
}

const bitOf = (letter: string): number => 1 << ALPHABET.indexOf(letter);

/** Sets of letters, by the index of an op or of a routine. */
class LetterSets extends Int32Array {
  override at(index: number): number {
    return this[index] as number;
  }

  /** Adds a letter to these sets, and to the neighbours of each in which it is new, and so on. */
  add(starts: readonly number[], bit: number, neighboursOf = (_: number): number[] => []): void {
    const pending = [...starts];
    for (const index of pending) {
      if (this.at(index) & bit) continue;
      this[index] = this.at(index) | bit;
      for (const next of neighboursOf(index)) pending.push(next);
    }
  }
}

/** Prefers the letters of a variable's own name. Temporaries take unnamed letters from the end of the alphabet. */
function readableLetters({ name }: VirtualVariable, unnamed: string): string {
  if (name === "") return [...unnamed].reverse().join("");
  const own = [...name.replace(/[^A-Z]/g, "")];
  return own.filter((letter) => name.length === 1 || unnamed.includes(letter)).join("") + unnamed + own.join("");
}

/** Gives letters out in order. Two variables may share one unless either is set while the other is live. */
function giveLetters(liveness: Liveness, order: readonly VirtualVariable[], isReadable: boolean): Lettering {
  const { graph } = liveness;
  const newSets = (): LetterSets => new LetterSets(graph.ops.length);
  const [liveAfter, setAt, liveAround, setWithin] = [newSets(), newSets(), newSets(), newSets()];
  const calleesOf = (routine: number): number[] => (graph.callsFrom.get(routine) ?? []).map(graph.routineCalledBy);
  const callersOf = (routine: number): number[] => (graph.callsInto.get(routine) ?? []).map(graph.routineOf);
  const given: Lettering = { letters: new Map(), unset: [], spilled: new Map() };
  /** The letters that no named variable has yet. */
  let unnamed = ALPHABET;
  for (const variable of order) {
    const { reads, writes } = liveness.usageOf(variable);
    const [range, passed]: [number[], number[]] = [[], []];
    let taken = writes.reduce((all, index) => all | liveAfter.at(index) | liveAround.at(graph.routineOf(index)), 0);
    const visit = (index: number, isPassed: boolean): boolean => {
      range.push(index);
      if (isPassed) passed.push(graph.routineCalledBy(index));
      taken |= liveAfter.at(index) | setAt.at(index) | (isPassed ? setWithin.at(graph.routineCalledBy(index)) : 0);
      return taken !== EVERY_LETTER && !(liveness.isSpent && range.length > SHORT_LIFE);
    };
    if (taken === EVERY_LETTER || !liveness.walk(variable, visit)) {
      given.spilled.set(variable, graph.ops[Math.min(reads[0] ?? Infinity, writes[0] ?? Infinity)] as Op);
      continue;
    }
    const preferences = [...(isReadable ? readableLetters(variable, unnamed) : ""), ...ALPHABET];
    const letter = preferences.find((each) => (taken & bitOf(each)) === 0) as string;
    if (variable.name) unnamed = unnamed.replace(letter, "");
    const bit = bitOf(letter);
    given.letters.set(variable, letter);
    if (range.includes(0)) given.unset.push(variable);
    liveAfter.add(range, bit);
    setAt.add(range.includes(0) ? [0, ...writes] : writes, bit);
    liveAround.add(passed, bit, calleesOf);
    setWithin.add(writes.map(graph.routineOf), bit, callersOf);
  }
  return given;
}

/** Gives letters to the variables. It keeps one-letter names and initials, unless the letters then run out. */
export function chooseLetters(ops: readonly Op[]): Lettering {
  const liveness = new Liveness(ops);
  const variables = [...liveness.usages.keys()];
  const rankOf = ({ name, owner }: VirtualVariable): number => (name === "" ? 3 : name.length > 1 ? 2 : owner ? 1 : 0);
  const usesOf = (variable: VirtualVariable): number =>
    liveness.usageOf(variable).reads.length + liveness.usageOf(variable).writes.length;
  const order = variables.toSorted((a, b) => rankOf(a) - rankOf(b) || usesOf(b) - usesOf(a));
  const readable = giveLetters(liveness, order, true);
  if (readable.spilled.size === 0) return readable;
  const packed = giveLetters(liveness, variables, false);
  return packed.spilled.size === 0 ? packed : readable;
}

/** The letter or cell of each variable, and the ops that use them. */
export interface Allocation {
  /** These clear variables at the start, and copy no letter to itself. */
  readonly ops: Op[];
  readonly nameOf: (variable: VirtualVariable) => string;
  readonly names: Renaming[];
}

const cellName = (index: number): string => `@(${index})`;

/** Puts the spilled variables in the cells after the arrays, or refuses them if the target has too few. */
export function allocate(ops: readonly Op[], lettering: Lettering, { w, arrays }: Simplified): Allocation {
  const { letters, unset, spilled } = lettering;
  const { name: target, original } = w.target;
  const places = new Map(letters);
  let end = arrays.cells;
  for (const [variable, { origin }] of spilled) {
    places.set(variable, cellName(end++));
    if (end <= (original.cells?.most ?? 0)) continue;
    const all = `${ALPHABET.length} letters${original.cells ? " and its cells" : ""}`;
    const message = `no letter is left for ${variable.name || "a value that is worked out here"}: more variables are live at once than ${target}'s ${all}`;
    w.reporter.refuse(message, origin);
  }

  const counter = newTemporary();
  places.set(counter, "A");
  const nameOf = (variable: VirtualVariable): string => places.get(variable) as string;
  const clearing = w.capture(ops[0]?.origin, () => {
    w.clear(arrays.cells, end, counter);
    for (const variable of unset.toSorted((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1))) w.set(variable, 0);
  });
  const nameIn = (term: Term): string | undefined => (term.kind === "virtual" ? nameOf(term) : undefined);
  const isIdle = (op: Op): boolean => op.kind === "let" && !!nameIn(op.value) && nameIn(op.value) === nameIn(op.target);

  const variables = [...places].flatMap(([{ name, owner }, becomes]) => (name ? { name, owner, becomes } : []));
  const areas = [...arrays.areas].map(([{ name, scope }, area]) => ({
    name: `${name}()`,
    owner: scope.procedure?.title,
    becomes: `${cellName(area.base)} ${area.end === undefined ? "on" : `to ${cellName(area.end - 1)}`}`,
  }));
  const keyOf = ({ owner = "", name }: Renaming): string => `${owner}\n${name}`;
  const names = [...variables, ...areas].sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  return { ops: tidy([ops[0] as Op, ...clearing, ...ops.slice(1).filter((op) => !isIdle(op))]), nameOf, names };
}
