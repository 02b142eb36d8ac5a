import {
  type FloatType,
  isFloat,
  isWhole,
  NUMBER_TYPES,
  type NumberStorage,
  type NumberType,
  type ValueType,
} from "../../language/numbers.js";
import type { ArraySymbol } from "../../resolver/symbols.js";
import { counted } from "../../text/wording.js";
import { fault, type RunFault } from "../faults.js";
import type { Text } from "./strings.js";

export type NumberArray = Int32Array | Float64Array;

const NUMBER_ARRAYS: Readonly<Record<NumberStorage, Int32ArrayConstructor | Float64ArrayConstructor>> = {
  int32: Int32Array,
  float64: Float64Array,
};

/** An array for each kind of storage. A number has the same index in all of them, and uses the one for its type. */
export type Banks = Readonly<Record<NumberStorage, NumberArray>>;

/** Banks of this length, which start with what the old ones hold. */
export function makeBanks(length: number, old?: Banks): Banks {
  const make = (storage: NumberStorage): NumberArray => {
    const bank = new NUMBER_ARRAYS[storage](length);
    if (old) bank.set(old[storage]);
    return bank;
  };
  return { int32: make("int32"), float64: make("float64") };
}

export const storageOf = (type: NumberType): NumberStorage => NUMBER_TYPES[type].storage;

/** How many of an int32's bits a narrow float leaves unused. A SINGLE holds every whole number of 25 bits exactly. */
export const SPARE_BITS: Readonly<Record<FloatType, number>> = { single: 7, double: 0 };

/** Whether a variable or an array of this type stays narrow, and so is held as integers, once it has this value. */
export function staysNarrow(type: NumberType, value: number): boolean {
  return isWhole(type) || (value << SPARE_BITS[type]) >> SPARE_BITS[type] === value;
}

const NO_NUMBERS = new Int32Array(0);
const NO_BOUNDS: readonly number[] = [];

/** In a 64-bit V8: a BasicArray, its storage and the lists of its dimensions, and a cell that holds a string. */
const BYTES = { array: 240, storage: 520, string: 8 };

const bytesOfCell = (type: ValueType): number =>
  type === "string" ? BYTES.string : NUMBER_ARRAYS[storageOf(type)].BYTES_PER_ELEMENT;

/** What an array of this many cells takes, apart from its strings. */
export const bytesOfArray = (type: ValueType, size: number): number =>
  BYTES.array + (size > 0 ? BYTES.storage + size * bytesOfCell(type) : 0);

/** One array. Compiled code keeps hold of this object, and a DIM changes it in place. */
export class BasicArray {
  numbers: NumberArray = NO_NUMBERS;
  strings: Text[] = [];
  /** `length` is 0 unless there is one dimension, and `rows` unless there are two, so one test covers range and shape. */
  length = 0;
  rows = 0;
  columns = 0;
  firstRow = 0;
  firstColumn = 0;
  /** The last subscript of each dimension. Empty until the array is made. */
  bounds: readonly number[] = NO_BOUNDS;
  /** The first subscript of each dimension, and the number of its subscripts. */
  lowers: readonly number[] = NO_BOUNDS;
  extents: readonly number[] = NO_BOUNDS;
  /** For an array that needs no DIM, the bounds that it starts with, and the first subscript of each. */
  defaultBounds: readonly number[] | undefined;
  base = 0;
  /** Whether the array has had one shape and storage since it was made. Hot code then treats both as constants. */
  isFixed = false;
  /** Whether it is an array of floats that keeps them as integers, since it has held nothing else. */
  isNarrow: boolean;
  /** How many of its cells, and how many bytes, count toward the limits. */
  cellsCounted = 0;
  bytesCounted = 0;

  constructor(
    readonly name: string,
    readonly type: ValueType,
    /** This is false for a local array, whose shape hot code must not treat as constant. */
    private canBeFixed = true,
  ) {
    // A local array would be widened afresh in every call.
    this.isNarrow = canBeFixed && isFloat(type);
  }

  get size(): number {
    return this.extents.reduce((size, extent) => size * extent, Math.sign(this.extents.length));
  }

  /** Whether a DIM made it as it is now. */
  get isDimensioned(): boolean {
    return this.bounds.length > 0 && this.bounds !== this.defaultBounds;
  }

  hasShape(bounds: readonly number[], lowers: readonly number[]): boolean {
    const isSame = (bound: number, index: number): boolean =>
      bound === this.bounds[index] && lowers[index] === this.lowers[index];
    return bounds.length === this.bounds.length && bounds.every(isSame);
  }

  /** Gives the array these bounds and empty cells. With no bounds, it has no cells. It may take one of the `spares`. */
  allocate(bounds: readonly number[], lowers: readonly number[], spares: NumberArray[] = []): void {
    const keepsShape = this.hasShape(bounds, lowers);
    this.bounds = bounds;
    if (keepsShape) {
      this.numbers.fill(0);
      this.strings.fill("");
      return;
    }
    // Hot code that is yet to be dropped may still refer to the old cells.
    if (this.strings.length > 0) this.strings.length = 0;
    this.isFixed = this.canBeFixed;
    this.canBeFixed = false;
    this.lowers = lowers;
    this.extents = bounds.map((bound, index) => bound + 1 - (lowers[index] ?? 0));
    const [rows = 0, columns = 0] = this.extents;
    this.firstRow = lowers[0] ?? 0;
    this.firstColumn = lowers[1] ?? 0;
    this.length = bounds.length === 1 ? rows : 0;
    this.rows = bounds.length === 2 ? rows : 0;
    this.columns = columns;
    const { type, size } = this;
    if (type === "string") {
      this.strings = new Array<Text>(size).fill("");
      return;
    }
    const Cells = NUMBER_ARRAYS[this.isNarrow ? "int32" : storageOf(type)];
    const spare = spares.findIndex((cells) => cells.length === size && cells instanceof Cells);
    this.numbers = spare < 0 ? new Cells(size) : (spares.splice(spare, 1)[0] as NumberArray).fill(0);
  }

  /** Frees a local array's cells, since slots may still refer to the array after its call has ended. */
  discard(): void {
    this.bounds = this.lowers = this.extents = NO_BOUNDS;
    this.length = this.rows = 0;
    this.numbers = NO_NUMBERS;
    if (this.strings.length > 0) this.strings = [];
  }

  /** A cell's place in the storage, if there is such a cell. */
  indexOf(subscripts: readonly number[]): number | undefined {
    const { bounds, lowers, extents } = this;
    const fits = (subscript: number, dimension: number): boolean =>
      Number.isInteger(subscript) && subscript >= (lowers[dimension] ?? 0) && subscript <= (bounds[dimension] ?? -1);
    if (subscripts.length !== bounds.length || !subscripts.every(fits)) return undefined;
    return subscripts.reduce((index, subscript, at) => index * (extents[at] ?? 0) + subscript - (lowers[at] ?? 0), 0);
  }

  /** The subscripts of the cell at a place in the storage. */
  subscriptsOf(index: number): number[] {
    let stride = this.size;
    return this.extents.map((extent, dimension) => {
      stride /= extent;
      return (this.lowers[dimension] ?? 0) + (Math.floor(index / stride) % extent);
    });
  }
}

export function badSubscript({ name, bounds, lowers, defaultBounds }: BasicArray, ...subscripts: number[]): RunFault {
  if (bounds.length === 0) return fault("out-of-range", `the array ${name} is used before its DIM has run`);
  if (bounds.length !== subscripts.length) {
    return fault("out-of-range", `the array ${name} now takes ${counted(bounds.length, "subscript")}`);
  }
  const range = `${name}(${lowers}) to ${name}(${bounds})`;
  const advice = bounds === defaultBounds && /^[A-Z]/.test(name) ? "; DIM can make it larger" : "";
  return fault("out-of-range", `subscript out of range: ${name}(${subscripts}) is not within ${range}${advice}`);
}

/** Whether each call has an array of its own for this symbol. */
export const isLocal = ({ scope, isStatic }: ArraySymbol): boolean => scope.procedure !== undefined && !isStatic;
