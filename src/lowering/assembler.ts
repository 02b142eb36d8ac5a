import { NO_LINE } from "../parser/listing.js";
import type { ParsedLine } from "../parser/tree.js";
import { type Instruction, NOWHERE, type Operation } from "./instructions.js";

/** An operation, or a choice of one, whose target address is filled in later. */
export interface Jump {
  to: number;
}

/** Where a jump goes: the number of a line, or any object that is marked. Most such objects are nodes of the tree. */
export type Mark = number | object;

/** Lays instructions out, and fills in the addresses of jumps once all are known. */
export class Assembler {
  readonly instructions: Instruction[] = [];
  readonly addresses = new Map<number, number>();
  protected line: ParsedLine = NO_LINE;
  /** Where the current statement starts, and what its next instruction begins. */
  protected at = 0;
  protected begins: Instruction["begins"];
  /** An operation to emit just before the next instruction, unless it is cleared first. */
  protected deferred: Operation | undefined;
  private readonly marks = new Map<object, number>();
  private readonly unresolved: { readonly jump: Jump; readonly mark: Mark }[] = [];

  /** The address of the next instruction. */
  get address(): number {
    return this.instructions.length;
  }

  emit<Emitted extends Operation>(operation: Emitted): Emitted {
    const { deferred } = this;
    this.deferred = undefined;
    if (deferred) this.emit(deferred);
    this.instructions.push({ operation, line: this.line, at: this.at, begins: this.begins });
    this.begins = undefined;
    return operation;
  }

  /** Emits what belongs to no statement, and so neither begins the line nor counts as a step. */
  protected emitAside<Emitted extends Operation>(operation: Emitted, at: number): Emitted {
    this.instructions.push({ operation, line: this.line, at, begins: undefined });
    return operation;
  }

  /** Makes an object stand for the next address. */
  protected mark(mark: object): void {
    this.marks.set(mark, this.address);
  }

  /** Sends a jump to a mark, which may come later. */
  aim(jump: Jump, mark: Mark): void {
    this.unresolved.push({ jump, mark });
  }

  protected goto(mark: Mark): void {
    this.aim(this.emit({ kind: "goto", to: NOWHERE }), mark);
  }

  /** A mark is missing only in a program that has errors. Its jump then goes to the end. */
  resolveJumps(): void {
    for (const { jump, mark } of this.unresolved)
      jump.to = (typeof mark === "number" ? this.addresses.get(mark) : this.marks.get(mark)) ?? this.address - 1;
  }
}
