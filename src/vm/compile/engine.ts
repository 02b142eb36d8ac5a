// The engine is a just-in-time compiler with two tiers. Given an address and some fuel, it runs compiled code from
// there and returns the address to go on at.
//
// Plain code is compiled on first use, a fixed number of instructions at a time, as one `switch` on the address. It can
// start anywhere, stops exactly when its fuel is spent, reports errors, and profiles what it runs. It returns at every
// backward jump, so the engine can count arrivals at each loop's head. After enough arrivals, the engine compiles the
// loop or recursion there as hot code, which deoptimises to plain code on any path that the profile has not seen.
//
// Running earns the credit that compiling spends, and a region that is left too soon to be worth entering is dropped.
// Both are counted and never timed, so a run is repeatable.
//
//   unit.ts       one generated function, the fragments of code in it, and the names that they use
//   generator/    writes each instruction as JavaScript, for both tiers; start at instructions.ts
//   hot/          chooses and lays out hot regions; start at regions.ts
import { popReturn } from "./generator/calls.js";
import { compileInstruction } from "./generator/instructions.js";
import { CallGraph } from "./hot/graph.js";
import { compileLoop, type HotRegion } from "./hot/regions.js";
import { compileRecursion } from "./hot/routines.js";
import { type Compiled, type Context, type Transfer, Unit } from "./unit.js";

/**
 * Compiles the instructions from `start` up to `end` as one `switch`. The code can be entered at any
 * of them, always runs that one, stops exactly when its fuel is spent, and counts what it runs. It leaves at every backward
 * jump, which is how the engine notices loops.
 */
function compilePlainRegion(unit: Unit, start: number, end: number): Compiled {
  const hits = unit.constant(unit.context.profile.hits);
  const fragments = Array.from({ length: end - start }, (_, index) => compileInstruction(unit, start + index));
  const cases = fragments.map(({ parts, isStep }, index) => {
    const address = start + index;
    const write = (transfer: Transfer, isLast: boolean): string => {
      if (transfer.kind === "bailout") return `${isStep ? "fuel++;" : ""}pc=${address};break out;`;
      if (!("to" in transfer)) return `${transfer.kind === "return" ? popReturn(unit) : ""}break out;`;
      if (isLast && transfer.to === address + 1) return "";
      return `pc=${transfer.to};${transfer.to > address && transfer.to < end ? "continue plain" : "break out"};`;
    };
    const code = parts.map((part, position) =>
      typeof part === "string" ? part : write(part, position === parts.length - 1),
    );
    const charge = isStep ? `if(fuel===0){pc=${address};break out}fuel--;` : "";
    return `case ${address}:${charge}${hits}[${address}]++;${code.join("")}\n`;
  });
  return unit.build(`const entry=pc;plain:for(;;){switch(pc){${cases.join("")}}pc=${end};break out}`, fragments);
}

/** Sizes and thresholds. They change how fast a program runs, and nothing else. */
export interface Tuning {
  /** The number of instructions in a plain region. */
  readonly plainSize: number;
  /** The most characters of code in a hot region. V8 does not optimise a function of more than 60 KB of bytecode. */
  readonly hotSize: number;
  /** How often control must arrive at an address before a hot region is tried there. */
  readonly warmUp: number;
  /** How many steps must be run to pay for each character that compiling hot regions costs. */
  readonly stepsPerCharacter: number;
}

export const DEFAULT_TUNING: Tuning = { plainSize: 64, hotSize: 40_000, warmUp: 200, stepsPerCharacter: 60 };

/** Each further try at an address waits this many times as long, so that tries cost next to nothing in all. */
const BACK_OFF = 4;

/** What hot regions may cost before any step has paid for them, in characters. */
const INITIAL_CREDIT = 100_000;
/** The fuel for the first visit to a region. */
const FIRST_FUEL = 500;
/** A loop whose rounds have more steps spends its time in inner loops, and a region of its own would only have V8 start over. */
const LONGEST_ROUND = 20_000;
/** An arrival counts for more after a round of hot steps, so that V8 optimises a whole nest and not each level in turn. */
const STEPS_PER_ARRIVAL = 20;
const WEIGHTY_ROUND = 1000;
/** The depth of calls past which routines are given up, since they would keep filling their stack and unwinding. */
const DEEP = 400;
/** The fixed cost of one attempt to compile a hot region, in characters. */
const ATTEMPT_COST = 100;
/** A region is dropped once its entry costs exceed the steps that it has lately run by this many. */
const MOST_LOSS = 2000;
/** Plain code is discarded once its total cost passes this, which bounds its memory. */
const MOST_KEPT = 250_000_000;
/** The effort of compiling one character. */
const COMPILE_EFFORT = 100;

/** What is known of an address that control has often arrived at. */
interface HotSpot {
  region: HotRegion | undefined;
  readonly isRecursion: boolean;
  /** The coverage of the best region built here, even if that has been dropped. */
  coverage: number;
  profit: number;
  /** The number of steps that the region has run. */
  steps: number;
}

/** Compiles regions on first use, and chooses which one runs next. */
export class Engine {
  /** What it has done, for tests and the benchmark. */
  readonly counters = { tries: 0, regionsBuilt: 0, hotSteps: 0 };
  /** The number of steps that the last `runPlain` or `runHot` ran. */
  stepsRun = 0;
  private readonly plain = new Map<number, Compiled>();
  private readonly hotSpots = new Map<number, HotSpot>();
  private readonly arrivals: Float64Array;
  private readonly nextTry: Float64Array;
  /** The count of hot steps at the last arrival. */
  private readonly lastArrival: Float64Array;
  private version = 0;
  private plainCost = 0;
  private forgetAt = MOST_KEPT;
  /** The steps that have been run, less those that compiling has used up. No region is tried while it is negative. */
  private credit: number;

  constructor(
    private readonly context: Context,
    private readonly tuning: Tuning,
  ) {
    const count = context.program.instructions.length;
    this.arrivals = new Float64Array(count);
    this.lastArrival = new Float64Array(count);
    this.nextTry = new Float64Array(count).fill(tuning.warmUp);
    this.credit = INITIAL_CREDIT * tuning.stepsPerCharacter;
  }

  /** Runs at most `fuel` steps of plain code, and gives the address to go on at. */
  runPlain(address: number, fuel: number): number {
    const code = this.plainCodeAt(address);
    // The clock starts this late so that a program's time leaves out its loading, and any wait before it is run.
    this.context.runtime.clock.begin();
    const pc = code(address, fuel | 0);
    this.stepsRun = fuel - this.context.registers.fuel;
    this.credit += this.stepsRun;
    return pc;
  }

  /**
   * Runs about `wanted` steps of hot code, and returns the address to go on at. Nothing runs if there is no region
   * here, or if it could overrun `stepsLeft`.
   */
  runHot(address: number, wanted: number, stepsLeft: number): number {
    const region = this.hotRegionAt(address);
    this.stepsRun = 0;
    if (!region || stepsLeft <= region.overrun) return address;
    const allowed = stepsLeft - region.overrun;
    const planned = Math.min(wanted, allowed, this.fuelFor(address));
    // The region stops at its head once the planned fuel is spent. With this reserve to get there, it seldom stops in
    // an inner loop, from which plain code would have to finish the round.
    const fuel = Math.min(planned + Math.min(Math.floor(wanted / 4), LONGEST_ROUND), allowed);
    const pc = region.code(address, fuel | 0, (fuel - planned) | 0);
    this.stepsRun = fuel - this.context.registers.fuel;
    this.countHot(address, this.stepsRun);
    return pc;
  }

  private plainCodeAt(address: number): Compiled {
    const { plainSize } = this.tuning;
    const start = address - (address % plainSize);
    let code = this.plain.get(start);
    if (!code) {
      if (this.plainCost > this.forgetAt) {
        this.plain.clear();
        this.forgetAt = this.plainCost + MOST_KEPT;
      }
      const unit = new Unit(this.context, "plain");
      code = compilePlainRegion(unit, start, Math.min(start + plainSize, this.arrivals.length));
      this.plain.set(start, code);
      this.plainCost += unit.cost;
      const { effort } = this.context.runtime;
      // A loop too large to be kept would be compiled again each time round, without end.
      if (this.forgetAt > MOST_KEPT) effort.spent += unit.cost;
      effort.wait(COMPILE_EFFORT * unit.cost);
    }
    return code;
  }

  /**
   * Counts an arrival, and returns any region here. A region that is often entered is often left, perhaps by a new
   * path, so it too is compiled again.
   */
  private hotRegionAt(address: number): HotRegion | undefined {
    const { profile, registers, runtime } = this.context;
    const hasGoneDeep = registers.depth > DEEP && !profile.goesDeep;
    profile.goesDeep ||= hasGoneDeep;
    if (hasGoneDeep || this.version !== runtime.memory.version) this.dropHotRegions();
    const round = this.counters.hotSteps - (this.lastArrival[address] ?? 0);
    const arrivals = (this.arrivals[address] ?? 0) + 1 + Math.min(round, WEIGHTY_ROUND) / STEPS_PER_ARRIVAL;
    this.arrivals[address] = arrivals;
    this.lastArrival[address] = this.counters.hotSteps;
    if (arrivals >= (this.nextTry[address] ?? 0) && this.credit >= 0 && round <= LONGEST_ROUND) {
      this.nextTry[address] = arrivals * BACK_OFF;
      this.tryRegionAt(address);
    }
    return this.hotSpots.get(address)?.region;
  }

  private tryRegionAt(address: number): void {
    const { context, tuning } = this;
    const probe = new Unit(context, "loop");
    const isRecursion = context.profile.entries.has(address) && new CallGraph(probe).wantsRoutine(address);
    const unit = new Unit(context, isRecursion ? "routine" : "loop");
    unit.cost = probe.cost;
    const old = this.hotSpots.get(address);
    const toBeat = old?.isRecursion === isRecursion ? old.coverage : 0;
    const region = (isRecursion ? compileRecursion : compileLoop)(unit, address, tuning.hotSize, toBeat);
    this.credit -= (unit.cost + ATTEMPT_COST) * tuning.stepsPerCharacter;
    context.runtime.effort.wait(COMPILE_EFFORT * unit.cost);
    this.counters.tries++;
    if (!region) return;
    this.counters.regionsBuilt++;
    this.hotSpots.set(address, { region, isRecursion, coverage: region.coverage, profit: 0, steps: 0 });
  }

  /** Runs a routine for a loop's region, which has pushed the call. It returns `entry` if there is no routine yet. */
  runRoutine(entry: number, fuel: number): number {
    const { registers } = this.context;
    const region = this.hotRegionAt(entry);
    const head = this.hotSpots.get(entry);
    registers.fuel = fuel;
    if (!region || !head?.isRecursion) return entry;
    const given = Math.min(fuel, this.fuelFor(entry)) | 0;
    const pc = region.code(entry, given);
    head.steps += given - registers.fuel;
    registers.fuel += fuel - given;
    return pc;
  }

  /**
   * The most fuel for a visit to the region at this address. The first visits are short, since V8 makes worse code of a
   * function that it optimises before it has ever returned.
   */
  private fuelFor(address: number): number {
    return FIRST_FUEL + Math.floor((this.hotSpots.get(address)?.steps ?? 0) / 4);
  }

  /** Counts a visit to the region at this address, and drops one that is left too soon to be worth entering. */
  private countHot(address: number, steps: number): void {
    this.credit += steps;
    this.counters.hotSteps += steps;
    const head = this.hotSpots.get(address);
    if (!head?.region) return;
    head.steps += steps;
    head.profit = Math.min(MOST_LOSS, head.profit + steps - head.region.entryCost);
    if (head.profit < -MOST_LOSS) head.region = undefined;
  }

  /**
   * Invalidates all hot code, which may assume an array's old shape or call routines. Each region is compiled again
   * when control next arrives at it.
   */
  private dropHotRegions(): void {
    for (const address of this.hotSpots.keys()) this.nextTry[address] = 0;
    this.hotSpots.clear();
    this.version = this.context.runtime.memory.version;
  }
}
