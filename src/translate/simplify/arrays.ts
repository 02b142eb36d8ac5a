import { FREE_ARRAY } from "../../language/vocabulary.js";
import type { Cell, Operand, OperationOf } from "../../lowering/instructions.js";
import type { ArraySymbol, Scope } from "../../resolver/symbols.js";
import { addTo, getOrAdd } from "../../text/search.js";
import { withCommas } from "../../text/wording.js";
import { type Destination, folded, newTemporary, pair, type Term } from "../terms.js";
import type { OpWriter } from "./writer.js";

/** How subscripts become a cell's index: `last + offset`, plus `(first - firstRow) * columns` if there are two. */
type Shape = Readonly<Record<(typeof PARTS)[number], number | Destination>>;
const PARTS = ["offset", "firstRow", "columns"] as const;

interface Extent {
  readonly lowers: readonly number[];
  readonly bounds: readonly number[];
}

export function constantOf(operand: Operand): number | undefined {
  if (operand.kind === "number") return operand.value;
  if (operand.kind === "binary") return folded(operand.operator, constantOf(operand.left), constantOf(operand.right));
  const value = operand.kind === "negative" ? constantOf(operand.operand) : undefined;
  return value && -value;
}

function extentOf({ lowers, bounds }: OperationOf<"dim">): Extent | undefined {
  const constants = bounds.flatMap((bound) => constantOf(bound) ?? []);
  if (constants.length < bounds.length) return undefined;
  return { lowers: lowers.map((lower) => constantOf(lower) ?? 0), bounds: constants };
}

const lengthsOf = ({ lowers, bounds }: Extent): number[] =>
  bounds.map((bound, index) => Math.max(0, bound + 1 - (lowers[index] ?? 0)));

const cellsOf = (extent: Extent): number => lengthsOf(extent).reduce((cells, length) => cells * length, 1);

function shapeOf(extent: Extent, base: number): Shape {
  const [firstRow = 0, firstColumn = 0] = extent.lowers;
  const columns = lengthsOf(extent)[1];
  return { offset: base - (columns === undefined ? firstRow : firstColumn), firstRow, columns: columns ?? 0 };
}

/** Lays the source's arrays out in the target's `@()`. */
export class Arrays {
  /** The number of cells that the arrays of a fixed size take. */
  readonly cells: number;
  /** The first cell of each array, and the one after its last. The source's own `@()` has no last cell. */
  readonly areas = new Map<ArraySymbol, { readonly base: number; readonly end: number | undefined }>();
  /** Variables hold the shape of a parameter, and of an array whose DIMs differ. */
  private readonly shapes = new Map<ArraySymbol, Shape>();
  private isOverfull = false;

  /** `reserved` cells are left free after those of a fixed size. */
  constructor(
    private readonly w: OpWriter,
    reserved: number,
  ) {
    const { program, reachability } = w;
    const extents = new Map<ArraySymbol, Extent[]>();
    for (const array of new Set(program.bindings.scopes.flatMap(({ arrays }) => [...arrays.values()]))) {
      if (array.defaultBounds) addTo(extents, array, { lowers: [], bounds: array.defaultBounds });
    }
    program.instructions.forEach(({ operation }, address) => {
      const extent = operation.kind === "dim" && reachability.isReached(address) && extentOf(operation);
      if (extent) addTo(extents, operation.array, extent);
    });
    const free = [...extents.keys()].find(({ name }) => name === FREE_ARRAY.name);
    let base = 0;
    for (const [array, all] of extents) {
      if (array === free) continue;
      const end = base + all.reduce((most, extent) => Math.max(most, cellsOf(extent)), 0);
      this.areas.set(array, { base, end });
      const isAlike = all.every((extent) => JSON.stringify(extent) === JSON.stringify(all[0]));
      if (isAlike) this.shapes.set(array, shapeOf(all[0] as Extent, base));
      base = end;
    }
    this.cells = base;
    if (!free) return;
    this.areas.set(free, { base: base + reserved, end: undefined });
    this.shapes.set(free, { offset: base + reserved, firstRow: 0, columns: 0 });
  }

  private shapeFor(array: ArraySymbol): Shape {
    return getOrAdd(this.shapes, array, () => ({
      offset: newTemporary(),
      firstRow: newTemporary(),
      columns: newTemporary(),
    }));
  }

  /** Tells whether the target can hold the array, and refuses it if not. */
  private admits(array: ArraySymbol, at?: number): boolean {
    const { w } = this;
    const { name, original } = w.target;
    if (array.type === "string") w.refuse(`${array.name} is an array of strings, and ${name} has only numbers`, at);
    else if (!original.cells) w.refuse(`${array.name} is an array, and ${name} has none`, at);
    else if ((this.areas.get(array)?.end ?? 0) <= original.cells.most) return true;
    else if (!this.isOverfull) {
      this.isOverfull = true;
      const most = withCommas(original.cells.most);
      w.refuse(`with ${array.name}, the arrays have more cells than the ${most} of ${name}`, at);
    }
    return false;
  }

  cell({ array, at }: Cell, [first, second]: readonly Term[]): Destination {
    this.admits(array, at);
    const { offset, firstRow, columns } = this.shapeFor(array);
    const last = pair(second ?? first ?? 0, "+", offset);
    const inner = second && first ? pair(last, "+", pair(pair(first, "-", firstRow), "*", columns)) : last;
    return { kind: "cell", inner };
  }

  private reshape(array: ArraySymbol, source: Shape): void {
    const shape = this.shapeFor(array);
    for (const part of PARTS) if (typeof shape[part] !== "number") this.w.set(shape[part], source[part]);
  }

  private make(array: ArraySymbol, extent: Extent): void {
    const { w } = this;
    const { base = 0, end } = this.areas.get(array) ?? {};
    this.reshape(array, shapeOf(extent, base));
    const allCells = pair({ kind: "SIZE" }, "\\", w.target.original.cells?.bytes ?? 1);
    w.clear(base, end === undefined ? allCells : base + cellsOf(extent));
  }

  /** Sets up those of a scope's own arrays that need no DIM. */
  makeImplicit(scope: Scope): void {
    for (const array of scope.arrays.values()) {
      if (array.scope === scope && array.defaultBounds) this.make(array, { lowers: [], bounds: array.defaultBounds });
    }
  }

  dimension(operation: OperationOf<"dim">): void {
    const { array, at } = operation;
    const extent = extentOf(operation);
    if (!this.admits(array, at)) return;
    if (!extent) this.w.refuse(`the bounds of ${array.name} are not constant, so its cells cannot be set aside`, at);
    else if (array.scope.procedure?.parameters.some(({ symbol }) => symbol === array)) {
      this.w.refuse(`${array.name} is a parameter, so the cells of a new DIM cannot be set aside`, at);
    } else this.make(array, extent);
  }

  pass({ carrier, array }: OperationOf<"pass">): void {
    if (this.admits(array)) this.reshape(carrier, this.shapeFor(array));
  }
}
