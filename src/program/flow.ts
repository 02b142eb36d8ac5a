import { instructionAt, NOWHERE, type Program } from "./program.js";
import { References } from "./references.js";
import { includes, valuesOf } from "./value-sets.js";

/** A GOTO, a GOSUB or one choice of an ON. */
export interface Jump {
  readonly isCall: boolean;
  readonly isConstant: boolean;
  /** The numbers of the lines that it could reach. */
  readonly reaches: readonly number[];
}

/** Where control can go in a program, judged from its text. */
export class Flow {
  readonly references: References;

  constructor(private readonly program: Program) {
    this.references = new References(program);
  }

  jumpsAt(address: number): Jump[] {
    const { statement } = instructionAt(this.program, address);
    const isCall = (statement.kind === "on" ? statement.jump : statement.kind) === "gosub";
    return this.references
      .at(address)
      .filter(({ isJump }) => isJump)
      .map(({ values, reaches }) => ({ isCall, isConstant: values.stride === 0, reaches }));
  }

  addressesOf({ reaches }: Jump): number[] {
    return reaches.flatMap((number) => this.program.addresses.get(number) ?? []);
  }

  /** Where the run can go on without a jump. A NEXT's way back is left out: its FOR leads there too. */
  private stepsFrom(address: number): number[] {
    const { statement, branch } = instructionAt(this.program, address);
    switch (statement.kind) {
      case "goto":
      case "return":
      case "end":
      case "stop":
      case "fault":
        return [];
      case "restart":
        return [0];
      case "else":
      case "wend":
        return [branch];
      case "command":
        return this.program.names.commandNamed(statement.name).endsRun ? [] : [address + 1];
      default:
        return branch === NOWHERE ? [address + 1] : [address + 1, branch];
    }
  }

  /** Every address that a run from one of `starts` could reach. Without `enterCalls`, it steps over GOSUBs. */
  reachableFrom(starts: Iterable<number>, enterCalls: boolean): Set<number> {
    const reached = new Set(starts);
    const expanded = new Set<readonly number[]>();
    for (const address of reached) {
      for (const next of this.stepsFrom(address)) reached.add(next);
      for (const jump of this.jumpsAt(address)) {
        if ((jump.isCall && !enterCalls) || expanded.has(jump.reaches)) continue;
        if (!jump.isConstant) expanded.add(jump.reaches);
        for (const target of this.addressesOf(jump)) reached.add(target);
      }
    }
    return reached;
  }

  /** The steps and constant GOTOs from an address, less any that a constant condition rules out. */
  private plainPathsFrom(address: number): number[] {
    const { statement, branch } = instructionAt(this.program, address);
    if (statement.kind === "if" || statement.kind === "while") {
      const values = valuesOf(statement.condition, this.program);
      if (!includes(values, 0)) return [address + 1];
      if (values.stride === 0) return [branch];
    }
    const gotos = this.jumpsAt(address).filter(({ isCall, isConstant }) => isConstant && !isCall);
    return [...this.stepsFrom(address), ...gotos.flatMap((jump) => this.addressesOf(jump))];
  }

  /** The addresses of the RETURNs that plain paths reach with no GOSUB open. Computed jumps are not followed. */
  returnsWithoutCall(): number[] {
    const { instructions } = this.program;
    const paths = instructions.map((_, address) => this.plainPathsFrom(address));
    const sources: number[][] = instructions.map(() => []);
    for (const [address, targets] of paths.entries()) for (const target of targets) sources[target]?.push(address);
    const returns = instructions.flatMap(({ statement }, address) => (statement.kind === "return" ? address : []));
    const leadsToReturn = new Set(returns);
    for (const address of leadsToReturn) for (const source of sources[address] ?? []) leadsToReturn.add(source);

    const neverComesBack = (address: number): boolean =>
      instructions[address]?.statement.kind === "gosub" &&
      this.jumpsAt(address).some(
        (jump) => jump.isConstant && !this.addressesOf(jump).some((entry) => leadsToReturn.has(entry)),
      );
    const reached = new Set([0]);
    for (const address of reached)
      if (!neverComesBack(address)) for (const next of paths[address] ?? []) reached.add(next);
    return returns.filter((address) => reached.has(address));
  }
}
