import { LIMITS } from "../../text/limits.js";

/** Undoes one change. */
export interface Reversal {
  /** The approximate memory that it keeps alive, in bytes. */
  readonly size: number;
  revert(): void;
}

interface UndoEntry {
  readonly name: string;
  readonly reversals: readonly Reversal[];
  readonly size: number;
}

const MOST_ENTRIES = 1000;
const MOST_BYTES = 2 * LIMITS.fileBytes;

/** The changes that UNDO can take back. Past the limits the oldest entries are dropped, but never the newest. */
export class UndoHistory {
  private readonly entries: UndoEntry[] = [];
  private open: Reversal[] = [];
  private size = 0;

  record(reversal: Reversal): void {
    this.open.push(reversal);
  }

  /** Groups the changes recorded since the last commit into one entry, which one UNDO takes back. */
  commit(name: string): void {
    const { open: reversals, entries } = this;
    if (reversals.length === 0) return;
    this.open = [];
    const size = reversals.reduce((sum, reversal) => sum + reversal.size, 0);
    this.size += size;
    while (entries.length >= MOST_ENTRIES || (entries.length > 0 && this.size > MOST_BYTES)) {
      this.size -= (entries.shift() as UndoEntry).size;
    }
    entries.push({ name, reversals, size });
  }

  /** Takes back the newest entry, if there is one, and gives its name. */
  undo(): string | undefined {
    const entry = this.entries.pop();
    if (!entry) return undefined;
    this.size -= entry.size;
    for (const reversal of entry.reversals.toReversed()) reversal.revert();
    return entry.name;
  }
}
