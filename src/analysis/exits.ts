import { ARITHMETIC, isComparison } from "../language/operators.js";
import type { Instruction, Operand, Operation, OperationOf, Program } from "../lowering/instructions.js";
import { instructionAt, NOWHERE } from "../lowering/instructions.js";
import { includes, valuesOf } from "./value-sets.js";

export const hasEffect = ({ operation: { kind } }: Instruction): boolean => kind !== "nothing" && kind !== "finish";

/** Where control can go from an instruction. A NEXT's way back is left out: its FOR leads there too. */
interface Exits {
  /** The addresses at which the run goes on, after any call has come back. */
  readonly next: readonly number[];
  readonly calls?: readonly number[];
  readonly computed?: OperationOf<"jump">;
}

export function exitsOf(operation: Operation, address: number): Exits {
  const after = address + 1;
  switch (operation.kind) {
    case "goto":
      return { next: [operation.to] };
    case "gosub":
    case "call":
      return { next: [after], calls: [operation.to] };
    case "unless":
    case "unless-gosub":
    case "for":
      return { next: operation.to === NOWHERE ? [after] : [after, operation.to] };
    case "jump":
      return { next: operation.isCall ? [after] : [], computed: operation };
    case "choose": {
      const choices = operation.choices.map(({ to }) => to);
      return operation.isCall ? { next: [after], calls: choices } : { next: [after, ...choices] };
    }
    case "command":
      return { next: operation.word.endsRun ? [] : [after] };
    case "restart":
      return { next: [0] };
    case "return":
    case "leave":
    case "end":
    case "stop":
    case "finish":
    case "fault":
      return { next: [] };
    default:
      return { next: [after] };
  }
}

/** Gives the address of a computed jump whose line is always the same, or NOWHERE if that line is missing. */
export function certainTargetOf({ addresses }: Program, { line }: OperationOf<"jump">): number[] {
  const { min, stride } = valuesOf(line);
  return stride === 0 ? [addresses.get(min) ?? NOWHERE] : [];
}

/** Tells whether a condition holds, or gives undefined if it can come out either way. */
function certainTruthOf(condition: Operand): boolean | undefined {
  if (condition.kind === "not") {
    const truth = certainTruthOf(condition.operand);
    return truth === undefined ? undefined : !truth;
  }
  if (condition.kind === "binary" && isComparison(condition.operator)) {
    const [left, right] = [valuesOf(condition.left), valuesOf(condition.right)];
    if (left.stride === 0 && right.stride === 0) return ARITHMETIC[condition.operator](left.min, right.min) !== 0;
  }
  const values = valuesOf(condition);
  if (!includes(values, 0)) return true;
  return values.stride === 0 ? false : undefined;
}

/** The addresses that follow this one without a call or a varying jump, less any that a constant rules out. */
export function plainPathsFrom(program: Program, address: number): readonly number[] {
  const { operation } = instructionAt(program, address);
  if (operation.kind === "unless") {
    const truth = certainTruthOf(operation.condition);
    if (truth !== undefined) return [truth ? address + 1 : operation.to];
  }
  const { next, computed } = exitsOf(operation, address);
  return computed && !computed.isCall ? certainTargetOf(program, computed).filter((to) => to !== NOWHERE) : next;
}
