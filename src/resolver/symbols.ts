import type { Value, ValueKind, ValueType } from "../language/numbers.js";
import type { Signature } from "../language/vocabulary.js";
import type { NumberedLine } from "../parser/listing.js";
import type { ParsedLine } from "../parser/tree.js";
import { getOrAdd } from "../text/search.js";
import type { Span } from "../text/source.js";

export interface Site {
  readonly line: ParsedLine;
  readonly span: Span;
}

/** The names of the main program, or of one procedure. */
export class Scope {
  /** In a procedure, these two also hold what its SHARED statements name. */
  readonly variables = new Map<string, Variable>();
  readonly arrays = new Map<string, ArraySymbol>();
  readonly constants = new Map<string, Constant>();
  readonly labels = new Map<string, Label>();
  /** The variables, arrays and temporaries that each call of the procedure has its own copy of. */
  readonly locals: Stored[] = [];
  procedure: Procedure | undefined;
  /** Whether the variables and arrays that are added from now on are static. */
  isStatic = false;
}

interface Place {
  /** The name is empty for a temporary or a carrier. */
  readonly name: string;
  readonly type: ValueType;
  readonly scope: Scope;
  /** Its index among the numbers, the strings or the arrays. */
  readonly slot: number;
  /** Where it is first set or, for an array, made. */
  definition: Site | undefined;
  firstRead: Site | undefined;
  /** Whether DIM SHARED shows it to every procedure. */
  isShared: boolean;
  /** Whether it belongs to a procedure but outlives each call, and so is not among the locals. */
  isStatic: boolean;
}

export interface Variable extends Place {
  readonly kind: "variable";
}

export interface ArraySymbol extends Place {
  readonly kind: "array";
  /** The numbers of subscripts that it may take. */
  readonly dimensions: Set<number>;
  /** Whether a DIM or a caller makes it. If not, it is there from the start, with `defaultBounds`. */
  needsDim: boolean;
  /** The first subscript of a dimension that is given none. */
  readonly base: number;
  defaultBounds: readonly number[] | undefined;
}

export type Stored = Variable | ArraySymbol;

export interface Constant {
  readonly kind: "constant";
  readonly name: string;
  readonly type: ValueType;
  readonly value: Value;
  readonly definition: Site;
}

export interface Label {
  readonly kind: "label";
  readonly name: string;
  readonly scope: Scope;
  readonly definition: Site;
}

export interface Parameter {
  readonly symbol: Stored;
  /** What the caller copies the argument to and from. It is the symbol itself unless the procedure recurses. */
  carrier: Stored;
  readonly isByValue: boolean;
  /** Whether a call could give it another value. */
  isChanged: boolean;
}

/** A SUB, a FUNCTION or a DEF. Its locals have fixed slots, which a call that recurses saves and restores. */
export interface Procedure {
  readonly kind: "procedure";
  readonly word: "SUB" | "FUNCTION" | "DEF";
  readonly name: string;
  /** What a message calls it, as in "SUB GREET". */
  readonly title: string;
  readonly scope: Scope;
  readonly definition: Site;
  readonly parameters: Parameter[];
  /** A function's result so far, and the carrier from which the caller reads it. */
  result: { readonly symbol: Variable; carrier: Variable } | undefined;
  /** Whether it can be called while it is running. */
  isRecursive: boolean;
  hasGosub: boolean;
  isCalled: boolean;
}

export interface BuiltIn {
  readonly kind: "function" | "command";
  readonly word: Signature;
}

export interface LineSymbol {
  readonly kind: "line";
  readonly line: NumberedLine;
}

/** What a name or a line number stands for. `tab` is the item of PRINT, and `unknown` a name that has no meaning. */
export type Meaning =
  Stored | Constant | Label | Procedure | BuiltIn | LineSymbol | { readonly kind: "tab" | "unknown" };

export const isStored = (meaning: Meaning): meaning is Stored =>
  meaning.kind === "variable" || meaning.kind === "array";

export type Storage = ValueKind | "array";

/** Allocates slots in memory. At a prompt, successive programs use one allocator, and so share their variables. */
export class Slots {
  constructor(
    readonly counts: Record<Storage, number> = { number: 0, string: 0, array: 0 },
    private readonly named = new Map<string, number>(),
  ) {}

  fresh(storage: Storage): number {
    return this.counts[storage]++;
  }

  /** Returns the slot that this array was last given. */
  findArray(name: string): number | undefined {
    return this.named.get(name);
  }

  /** Returns a global name's slot. An edit that changes its type gives it another, since its old value may not fit. */
  global(storage: Storage, type: ValueType, name: string): number {
    const slot = getOrAdd(this.named, `${storage} ${type} ${name}`, () => this.fresh(storage));
    if (storage === "array") this.named.set(name, slot);
    return slot;
  }

  copy(): Slots {
    return new Slots({ ...this.counts }, new Map(this.named));
  }
}
