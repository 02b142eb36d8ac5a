import type { Dialect } from "../language/dialect.js";
import type { ValueType } from "../language/numbers.js";
import type { Facts } from "../language/vocabulary.js";
import type { Program } from "../lowering/instructions.js";
import type { ParsedLine } from "../parser/tree.js";
import { type DefaultTypes, type PromptState, tableAfter } from "../resolver/names.js";
import { type Constant, Slots, type Variable } from "../resolver/symbols.js";
import { currentProcedure } from "../vm/inspection.js";
import type { Machine } from "../vm/machine.js";
import type { Runtime } from "../vm/runtime.js";
import type { BasicArray } from "../vm/state/arrays.js";
import type { Workspace } from "./program/workspace.js";

const keyOf = (isArray: boolean, name: string): string => (isArray ? `${name}()` : name);

/** The variables and constants that outlive a run, and that direct lines share with it. They belong to one dialect. */
export class KeptVariables {
  private readonly assigned = new Map<string, Variable>();
  /** The constants and plain variables that direct lines have declared. */
  private readonly declared = new Map<string, Constant | Variable>();
  /** The main program's explicitly typed symbols, and the default types, as runs and direct lines have left them. */
  private readonly explicit = new Map<string, ValueType>();
  private defaultTypes: DefaultTypes = new Map();
  private arrayBase = 0;
  private slots = new Slots();

  constructor(
    private readonly workspace: Workspace,
    readonly runtime: Runtime,
    readonly dialect: Dialect,
  ) {}

  /** Gives the plain variables that have been set. */
  all(): Iterable<Variable> {
    return this.assigned.values();
  }

  get isEmpty(): boolean {
    return this.assigned.size + this.declared.size + this.runtime.memory.arrays.size === 0;
  }

  private noteTypes(lines: readonly ParsedLine[], { bindings }: Program): void {
    const { variables, arrays, constants } = bindings.main;
    this.arrayBase = bindings.arrayBase;
    this.defaultTypes = new Map([...this.defaultTypes, ...tableAfter(lines, bindings).defaultTypes]);
    // An edit that changes a variable's type makes it another variable, which takes the old one's place.
    for (const variable of variables.values()) {
      if (this.assigned.has(variable.name)) this.assigned.set(variable.name, variable);
    }
    for (const symbol of [...variables.values(), ...arrays.values(), ...constants.values()]) {
      if (bindings.explicitlyTyped.has(symbol))
        this.explicit.set(keyOf(symbol.kind === "array", symbol.name), symbol.type);
    }
  }

  /** Makes later direct lines use the same slots as this program, so that they share its variables. */
  adoptSlotsOf(program: Program): void {
    this.slots = program.bindings.slots.copy();
    this.noteTypes(program.listing.lines, program);
  }

  noteAssignments(machine: Machine): void {
    for (const variable of machine.assignedVariables()) this.assigned.set(variable.name, variable);
  }

  /** Records what a direct line declares. `program` is the one that the line was linked into. */
  noteDeclarations(line: ParsedLine, program: Program): void {
    const { main, declarations } = program.bindings;
    this.noteTypes([line], program);
    for (const [variable, site] of declarations) {
      if (site.line === line && variable.scope === main) this.declared.set(variable.name, variable);
    }
    for (const constant of main.constants.values()) {
      if (constant.definition.line === line) this.declared.set(constant.name, constant);
    }
  }

  /** The facts from earlier lines and runs that the parser needs for a direct line. */
  readonly facts: Facts = {
    has: (fact, name) =>
      fact === "assigned"
        ? this.assigned.has(name) || this.declared.has(name)
        : fact === "dimensioned" && this.arrayNamed(name)?.isDimensioned === true,
  };

  private arrayNamed(name: string): BasicArray | undefined {
    return this.runtime.memory.arrays.get(this.slots.findArray(name) ?? -1);
  }

  /** Gives the resolver what is already declared for a direct line with these names, including a paused call's locals. */
  earlier(names: readonly string[], hasProgram: boolean, paused: Machine | undefined): PromptState {
    const { workspace, assigned, declared } = this;
    const isTyped = !hasProgram && names.some((name) => workspace.names.isTyped(name));
    const main = isTyped ? workspace.program.bindings.main : undefined;
    const call = paused && currentProcedure(paused)?.scope;
    const constants = new Map<string, Constant>();
    for (const name of names.flatMap((each) => [each, each.replace(/[%&!#$]$/, "")])) {
      const symbol =
        call?.constants.get(name) ?? call?.variables.get(name) ?? declared.get(name) ?? main?.constants.get(name);
      if (symbol?.kind === "constant") constants.set(name, symbol);
    }
    return {
      slots: this.slots,
      pausedScope: { constants, variables: call?.variables ?? new Map(), arrays: call?.arrays ?? new Map() },
      arrayBase: this.arrayBase,
      defaultTypes: this.defaultTypes,
      explicitTypeOf: (isArray, stem) => {
        const local = isArray ? call?.arrays.get(stem) : call?.variables.get(stem);
        if (local) return paused?.program.bindings.explicitlyTyped.has(local) ? local.type : undefined;
        return (isArray ? undefined : constants.get(stem)?.type) ?? this.explicit.get(keyOf(isArray, stem));
      },
      hasVariable: (name) => assigned.has(name),
      dimensionsOf: (name) => {
        const array = this.arrayNamed(name);
        return array?.isDimensioned ? [array.bounds.length] : [];
      },
      typeOf: (kind, name) =>
        kind === "array"
          ? this.arrayNamed(name)?.type
          : (declared.get(name) ?? main?.variables.get(name) ?? assigned.get(name))?.type,
    };
  }
}
