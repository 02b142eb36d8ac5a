import type { Target } from "./fragment.js";
import { compileHotRegion, type HotRegion } from "./hot-region.js";
import { compilePlainRegion } from "./plain-region.js";
import type { Code } from "./unit.js";

/** Sizes and thresholds. They change how fast a program runs, and nothing else. */
export interface Tuning {
  /** Instructions in a plain region. */
  readonly plainSize: number;
  /** Characters of code in a hot region. V8 does not optimise a function of more than 60 KB of bytecode. */
  readonly hotSize: number;
  /** How often control must arrive at an address before a hot region is tried there. */
  readonly warmUp: number;
}

export const DEFAULT_TUNING: Tuning = { plainSize: 64, hotSize: 40_000, warmUp: 200 };

/** Each further try at an address waits this many times as long, so that tries cost next to nothing in all. */
const BACK_OFF = 4;

/** Compiles regions on first use, and chooses which one runs next. */
export class Engine {
  private readonly plain = new Map<number, Code>();
  private readonly hot = new Map<number, HotRegion>();
  private readonly arrivals: Float64Array;
  private readonly nextTry: Float64Array;
  private reshapings = 0;

  constructor(
    private readonly target: Target,
    private readonly tuning: Tuning,
  ) {
    const count = target.program.instructions.length;
    this.arrivals = new Float64Array(count);
    this.nextTry = new Float64Array(count).fill(tuning.warmUp);
  }

  /** Code that can start at this address and counts its steps exactly. */
  plainCodeAt(address: number): Code {
    const { plainSize } = this.tuning;
    const start = address - (address % plainSize);
    let code = this.plain.get(start);
    if (!code) {
      code = compilePlainRegion(this.target, start, Math.min(start + plainSize, this.arrivals.length));
      this.plain.set(start, code);
    }
    return code;
  }

  /** Counts an arrival. A region that is entered often is left often, perhaps by a new path, so it is tried again too. */
  hotRegionAt(address: number): HotRegion | undefined {
    if (this.reshapings !== this.target.runtime.memory.reshapings) this.dropHotRegions();
    const arrivals = (this.arrivals[address] ?? 0) + 1;
    this.arrivals[address] = arrivals;
    const current = this.hot.get(address);
    if (arrivals < (this.nextTry[address] ?? 0)) return current;
    this.nextTry[address] = arrivals * BACK_OFF;
    const better = compileHotRegion(this.target, address, this.tuning.hotSize, current?.coverage ?? 0);
    if (better) this.hot.set(address, better);
    return better ?? current;
  }

  /** They may have an array's old shape built in. Each is compiled again when control next arrives there. */
  private dropHotRegions(): void {
    for (const address of this.hot.keys()) this.nextTry[address] = 0;
    this.hot.clear();
    this.reshapings = this.target.runtime.memory.reshapings;
  }
}
