// A program's variables and arrays. Compiled code reads and writes them directly, by slot. It calls Memory for whatever
// takes space, so that the limits on cells, text and bytes are enforced in one place.
import type { Value } from "../../language/numbers.js";
import type { ArraySymbol, Scope, Slots, Stored, Variable } from "../../resolver/symbols.js";
import { LIMITS, MEBI } from "../../text/limits.js";
import { withCommas } from "../../text/wording.js";
import type { Effort } from "../effort.js";
import { fault, tooManyCells } from "../faults.js";
import { type Banks, BasicArray, bytesOfArray, makeBanks, type NumberArray, staysNarrow, storageOf } from "./arrays.js";
import { Frames, isNumber } from "./frames.js";
import { bytesOf, compact, contentOf, join, MOST_APPENDED, type Text, textOfCode, textOfUnits } from "./strings.js";

const ADDRESS_SPACE = 65_536;
/** The effort of making even the smallest array. */
const ALLOCATION_EFFORT = 200;

/** The storage of so many small local arrays is kept for later calls, since V8 is slow to allocate a typed array. */
const SPARES = { count: 8, cells: 4096 };

/** The bytes for one saved local. The list grows by half, and its old and new storage exist together for a moment. */
const SAVED_LOCAL_BYTES = 20;

// These errors are made outside `hold`, because V8 inlines that method only while it is short.

const tooMuchMemory = (): Error =>
  fault(
    "limit",
    `the program, its strings and its arrays would take more than the limit of ${LIMITS.memoryBytes / MEBI} MiB of memory`,
  );

function tooMuchText(units: number): Error {
  if (units <= LIMITS.heldText) return tooMuchMemory();
  return fault(
    "limit",
    `the strings in variables and arrays would exceed the limit of ${withCommas(LIMITS.heldText)} characters in all`,
  );
}

/** A program's variables and arrays, by their slots. */
export class Memory {
  private capacity = 32;
  numbers: Banks = makeBanks(this.capacity);
  readonly strings: Text[] = [];
  readonly arrays = new Map<number, BasicArray>();
  /** The main program's arrays by name. One whose type an edit has changed takes the old one's place. */
  readonly globalArrays = new Map<string, BasicArray>();
  /** The array that each local array, and each parameter that is one, stands for at present. */
  readonly localArrays: (BasicArray | undefined)[] = [];
  /** For each carrier of an array, the only array that has been passed through it, or null once there have been two. */
  readonly soleArrays: (BasicArray | null | undefined)[] = [];
  readonly frames = new Frames();
  /**
   * Goes up whenever a fixed array has changed shape, the variables or frames have grown, a parameter has been given
   * a second array, or something that hot code takes to be narrow has been widened. Hot code is valid only while this stays the same.
   */
  version = 0;
  /** For each slot of a number, whether it has been widened, or else whether hot code relies on its being narrow. */
  private readonly widths: ("assumed" | "wide" | undefined)[] = [];
  private bytes: Uint8Array | undefined;
  private readonly spares: NumberArray[] = [];
  private cellsInUse = 0;
  private heldText = 0;
  /** How much of `LIMITS.memoryBytes` is still free. */
  private bytesLeft: number = LIMITS.memoryBytes;
  private programBytes = 0;
  /** The most that `frames.others` has held. V8 may not give that room back. */
  mostOthers = 0;

  constructor(private readonly effort: Effort) {}

  /** Makes room for every slot that has been given out. */
  reserve({ counts }: Slots): void {
    while (this.strings.length < counts.string) this.strings.push("");
    while (this.localArrays.length < counts.array) this.localArrays.push(undefined);
    if (counts.number <= this.capacity) return;
    this.capacity = Math.max(counts.number, 2 * this.capacity);
    this.numbers = makeBanks(this.capacity, this.numbers);
    this.version++;
  }

  /** Charges a program's size to the memory limit, in place of the last program's. */
  countProgram(bytes: number): void {
    this.bytesLeft += this.programBytes - bytes;
    this.programBytes = bytes;
  }

  private take(bytes: number): void {
    if (bytes > this.bytesLeft) throw tooMuchMemory();
    this.bytesLeft -= bytes;
  }

  isNarrow(slot: number): boolean {
    return this.widths[slot] !== "wide";
  }

  /** Gives `isNarrow`, and has any later widening drop all hot code. */
  assumeNarrow(slot: number): boolean {
    if (this.isNarrow(slot)) this.widths[slot] = "assumed";
    return this.isNarrow(slot);
  }

  widen(slot: number): void {
    if (this.widths[slot] === "assumed") this.version++;
    this.widths[slot] = "wide";
  }

  /** Notes that an array is being passed through this carrier, and gives it back. */
  pass(slot: number, array: BasicArray): BasicArray {
    const sole = this.soleArrays[slot];
    if (sole && sole !== array) this.version++;
    this.soleArrays[slot] = sole === undefined || sole === array ? array : null;
    return array;
  }

  read({ type, slot }: Variable): Value {
    return type === "string"
      ? contentOf(this.strings[slot] ?? "", this.effort)
      : (this.numbers[storageOf(type)][slot] ?? 0);
  }

  write({ type, slot }: Variable, value: number | Text): void {
    if (type === "string") this.strings[slot] = this.hold(this.strings[slot] ?? "", value as Text);
    else {
      if (!staysNarrow(type, value as number)) this.widen(slot);
      this.numbers[storageOf(type)][slot] = value as number;
    }
  }

  /** The value of an array's cell, by its index in the storage. */
  readCell({ type, numbers, strings }: BasicArray, index: number): Value {
    return type === "string" ? contentOf(strings[index] ?? "", this.effort) : (numbers[index] ?? 0);
  }

  writeCell(array: BasicArray, index: number, value: number | Text): void {
    const { type, strings } = array;
    if (type === "string") {
      strings[index] = this.hold(strings[index] ?? "", compact(value as Text));
      return;
    }
    if (array.isNarrow && !staysNarrow(type, value as number)) {
      array.isNarrow = false;
      array.numbers = new Float64Array(array.numbers);
      this.version++;
    }
    array.numbers[index] = value as number;
  }

  /** Returns a global or static array. If it needs no DIM and has no cells yet, they are allocated now. */
  arrayOf({ name, type, scope, slot, defaultBounds, base }: ArraySymbol): BasicArray {
    const array = this.arrays.get(slot) ?? new BasicArray(name, type);
    this.arrays.set(slot, array);
    if (!scope.procedure) this.globalArrays.set(name, array);
    if (defaultBounds && array.bounds.length === 0) {
      array.defaultBounds = defaultBounds;
      array.base = base;
      this.allocate(array, defaultBounds);
    }
    return array;
  }

  dimension(array: BasicArray, lowers: readonly number[], bounds: readonly number[], keepsCells = false): void {
    if (keepsCells && array.hasShape(bounds, lowers)) return;
    let size = 1;
    bounds.forEach((bound, index) => {
      const extent = bound + 1 - (lowers[index] ?? 0);
      const why = lowers[index] ? "has a lower bound above its upper one" : "cannot be negative";
      if (extent < 1) throw fault("bad-value", `the ${lowers[index] ? "" : "size of the "}array ${array.name} ${why}`);
      size *= extent;
    });
    if (this.cellsInUse - array.cellsCounted + size > LIMITS.arrayCells) throw tooManyCells("the arrays");
    const growth = bytesOfArray(array.type, size) - array.bytesCounted;
    if (growth > this.bytesLeft && growth > array.strings.reduce((sum, text) => sum + bytesOf(text), this.bytesLeft))
      throw tooMuchMemory();
    this.stopCounting(array);
    array.cellsCounted = size;
    this.cellsInUse += size;
    this.effort.spent += ALLOCATION_EFFORT + size * Int32Array.BYTES_PER_ELEMENT;
    this.allocate(array, bounds, lowers);
  }

  /** Empties an array's cells. */
  erase(array: BasicArray): void {
    for (const text of array.strings) this.drop(text);
    this.effort.spent += array.size * Int32Array.BYTES_PER_ELEMENT;
    array.allocate(array.bounds, array.lowers);
  }

  /** Empties every variable and array. No call may be open. */
  eraseAll(): void {
    for (const bank of Object.values(this.numbers)) bank.fill(0);
    for (const text of this.strings) this.drop(text);
    this.strings.fill("");
    this.effort.spent += this.capacity + this.strings.length + this.arrays.size;
    for (const array of this.arrays.values()) this.erase(array);
  }

  /** Makes an array for one call. Pass it to `release` when the call ends. */
  makeLocal({ name, type, defaultBounds, base }: ArraySymbol): BasicArray {
    const array = new BasicArray(name, type, false);
    array.defaultBounds = defaultBounds;
    const lowers = defaultBounds?.map(() => base) ?? [];
    if (defaultBounds) this.dimension(array, lowers, defaultBounds);
    else {
      array.bytesCounted = bytesOfArray(type, 0);
      this.take(array.bytesCounted);
    }
    return array;
  }

  /** Ends a local array. It does no harm to do so twice. */
  release(array: BasicArray): void {
    const { length } = array.numbers;
    if (length > 0 && length <= SPARES.cells && this.spares.push(array.numbers) > SPARES.count) this.spares.shift();
    this.stopCounting(array);
    array.discard();
  }

  private stopCounting(array: BasicArray): void {
    this.cellsInUse -= array.cellsCounted;
    this.bytesLeft += array.bytesCounted;
    array.cellsCounted = array.bytesCounted = 0;
    for (const text of array.strings) this.drop(text);
  }

  /**
   * Prepares for a run that may be abandoned inside its calls, while other runs that share this memory go on. The first
   * `slots` local arrays belong to those other runs. The returned function drops the run's frames, and frees the locals
   * of these scopes.
   */
  checkpoint(scopes: readonly Scope[], slots: number = this.localArrays.length): () => void {
    const { frames, localArrays, strings } = this;
    const [used, others] = [frames.used, frames.others.length];
    return () => {
      const held = frames.others.splice(others);
      frames.used = used;
      for (const { kind, type, slot } of scopes.flatMap(({ locals }) => locals)) {
        if (kind === "array") held.push(localArrays[slot]);
        else if (type === "string") strings[slot] = this.drop(strings[slot] ?? "");
      }
      if (held.length === 0) return;
      const borrowed = new Set([...this.arrays.values(), ...localArrays.slice(0, slots)]);
      for (const local of held) {
        if (!(local instanceof BasicArray)) this.drop(local ?? "");
        else if (!borrowed.has(local)) this.release(local);
      }
    };
  }

  /** Empties these locals, so that another run can use their slots. The returned function puts their values back. */
  setAside(locals: readonly Stored[]): () => void {
    const saved = locals.map((local): (() => void) => {
      const { kind, slot } = local;
      if (isNumber(local)) return this.write.bind(this, local, this.read(local));
      const [array, text = ""] = [this.localArrays[slot], this.strings[slot]];
      if (kind === "array") this.localArrays[slot] = undefined;
      else this.strings[slot] = "";
      return () => {
        if (kind === "array") this.localArrays[slot] = array;
        else this.strings[slot] = this.drop(this.strings[slot] ?? "") || text;
      };
    });
    return () => {
      for (const restore of saved) restore();
    };
  }

  growFrames(needed: number): void {
    this.version++;
    this.frames.grow(needed, LIMITS.arrayCells - this.cellsInUse);
  }

  /** Charges the memory limit for `frames.others` to grow past its largest size so far. */
  growOthers(needed: number): void {
    this.take((needed - this.mostOthers) * SAVED_LOCAL_BYTES);
    this.mostOthers = needed;
  }

  private allocate(
    array: BasicArray,
    bounds: readonly number[],
    lowers: readonly number[] = bounds.map(() => array.base),
  ): void {
    const { isFixed } = array;
    array.allocate(bounds, lowers, this.spares);
    array.bytesCounted = bytesOfArray(array.type, array.size);
    this.bytesLeft -= array.bytesCounted;
    if (isFixed && !array.isFixed) this.version++;
  }

  /** Accounts for a string that replaces another, and gives it back. */
  hold(replaced: Text, text: Text): Text {
    const growth = text.length - replaced.length;
    if (growth === 0 && typeof text === "string" && typeof replaced === "string") return text;
    const total = this.heldText + growth;
    const left = this.bytesLeft + bytesOf(replaced) - bytesOf(text);
    if (total > LIMITS.heldText || left < 0) throw tooMuchText(total);
    this.heldText = total;
    this.bytesLeft = left;
    return text;
  }

  /** Stops counting a string, and gives the empty one to take its place. */
  drop(text: Text): Text {
    return this.count(text, "");
  }

  /** Accounts for a string as `hold` does, but never fails at a limit. */
  private count(replaced: Text, text: Text): Text {
    this.heldText += text.length - replaced.length;
    this.bytesLeft += bytesOf(replaced) - bytesOf(text);
    return text;
  }

  /** How many characters hot code may gather for this string, with no risk of a limit. Each costs under 256 bytes. */
  roomToAppend(text: Text): number {
    return Math.min(
      MOST_APPENDED,
      LIMITS.stringLength - text.length,
      LIMITS.heldText - this.heldText,
      this.bytesLeft >> 8,
    );
  }

  // Hot code calls the next two methods after the statements that they complete, so neither may fail at a limit.

  /** Sets a variable that has been held as a character's code. */
  storeCharacter(slot: number, code: number): void {
    this.strings[slot] = this.count(this.strings[slot] as Text, textOfCode(code, this.effort));
  }

  /** Appends the first `count` of these codes, each one UTF-16 unit, and accounts for the longer text. */
  append(text: Text, codes: Uint16Array, count: number): Text {
    if (count === 0) return text;
    const added = textOfUnits(codes, count);
    return this.count(text, text === "" ? added : join(text, added, this.effort));
  }

  /** The memory behind USR, PEEK and POKE. */
  peek(address: number): number {
    return this.bytes?.[address & (ADDRESS_SPACE - 1)] ?? 0;
  }

  poke(address: number, value: number): void {
    this.bytes ??= new Uint8Array(ADDRESS_SPACE);
    this.bytes[address & (ADDRESS_SPACE - 1)] = value;
  }

  /**
   * Returns to the state before any run. Slots and arrays keep their identity, because compiled code refers to them.
   */
  clear(): void {
    for (const bank of Object.values(this.numbers)) bank.fill(0);
    this.strings.fill("");
    this.localArrays.fill(undefined);
    this.frames.clear();
    this.bytesLeft = LIMITS.memoryBytes - this.programBytes;
    this.mostOthers = 0;
    for (const array of this.arrays.values()) {
      array.cellsCounted = 0;
      this.allocate(array, array.defaultBounds ?? []);
    }
    this.bytes = undefined;
    this.cellsInUse = 0;
    this.heldText = 0;
  }
}
