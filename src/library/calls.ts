// Runs a SUB or FUNCTION for the caller of `call`. A second machine runs it in the first one's memory, so the main
// program can be anywhere, even inside that same procedure, and goes on from there afterwards.

import type { Value } from "../language/numbers.js";
import { linkEveryCall } from "../lowering/direct-call.js";
import type { Procedure, Stored, Variable } from "../resolver/symbols.js";
import { didYouMean } from "../text/spelling.js";
import { counted, quoted } from "../text/wording.js";
import { Machine } from "../vm/machine.js";
import type { Stop as RunStop } from "../vm/stop.js";
import { datumOf, withinLimits } from "./variables.js";

/** Why a machine has stopped. A call that has come to its end is "returned", with a FUNCTION's `value`. */
export type Stop = RunStop | { readonly reason: "returned"; readonly value: Value | undefined };

/** Lists the slots that an open call of the procedure has in use. */
const slotsOf = ({ scope, parameters, result }: Procedure): Stored[] => [
  ...new Set([...scope.locals, ...[...parameters, result ?? []].flat().map(({ carrier }) => carrier)]),
];

export class Calls {
  /** The second machine, which is made for the first call and keeps its compiled code from then on. */
  machine?: Machine;
  private starts = new Map<Procedure, number>();
  private open: { readonly procedure: Procedure; dropFrames(): void; restore: (() => void) | undefined } | undefined;

  constructor(private readonly main: Machine) {}

  get active(): Machine {
    return (this.open && this.machine) ?? this.main;
  }

  private procedureNamed(name: string): Procedure {
    const all = [...this.main.program.bindings.procedures.values()];
    const key = String(name).toUpperCase();
    const found =
      all.find((each) => each.name === key) ?? all.find((each) => each.name.replace(/[$%&!#]$/, "") === key);
    if (found) return found;
    const names = all.map((each) => each.name);
    throw new RangeError(`the program has no SUB or FUNCTION ${quoted(key)}${didYouMean(key, names)}`);
  }

  /** Makes the call the active run, unless the arrays that it may need cannot be made. A mistake throws. */
  begin(name: string, values: readonly Value[]): Stop | undefined {
    const { main } = this;
    const { program, runtime } = main;
    const procedure = this.procedureNamed(name);
    const { title, parameters } = procedure;
    if (values.length !== parameters.length)
      throw new TypeError(`${title} takes ${counted(parameters.length, "value")}, but got ${values.length}`);
    const given = parameters.map(({ symbol, carrier }, index) => {
      if (symbol.kind === "array") throw new TypeError(`${title} takes an array, which a call cannot give`);
      const datum = datumOf(main, symbol.type, `${symbol.name} of ${title}`, values[index] as Value);
      return { carrier: carrier as Variable, datum };
    });
    this.close();
    if (!this.machine) {
      const linked = linkEveryCall(program);
      const machine = new Machine(linked.program, runtime, main.options);
      let stop: Stop | undefined;
      while (main.steps === 0 && (stop?.reason ?? "budget") === "budget") stop = machine.run(Infinity);
      if (stop?.reason === "failed") return stop;
      [this.machine, this.starts] = [machine, linked.starts];
    }
    const isBetweenCalls = main.returnAddresses.length === 0 && main.instruction.begins !== undefined;
    const procedures = [...this.starts.keys()];
    const restore = isBetweenCalls ? undefined : runtime.memory.setAside(procedures.flatMap(slotsOf));
    const scopes = procedures.map(({ scope }) => scope);
    this.open = { procedure, restore, dropFrames: runtime.memory.checkpoint(scopes, 0) };
    this.machine.restart(this.starts.get(procedure));
    try {
      for (const { carrier, datum } of given) withinLimits(() => runtime.memory.write(carrier, datum));
    } catch (thrown) {
      this.close();
      throw thrown;
    }
    return undefined;
  }

  /** Takes the active run's stop, and turns back to the main program if a call is over. */
  settle(stop: RunStop): Stop {
    const { open, active } = this;
    if (!open || (stop.reason !== "ended" && stop.reason !== "failed")) return stop;
    const hasReturned = stop.reason === "ended" && active.returnAddresses.length === 0;
    const { result } = open.procedure;
    const value = hasReturned && result ? active.runtime.memory.read(result.carrier) : undefined;
    this.close();
    return hasReturned ? { reason: "returned", value } : stop;
  }

  /** Ends any open call, whether or not it has returned. */
  close(): void {
    if (this.active.returnAddresses.length > 0) this.open?.dropFrames();
    this.open?.restore?.();
    this.open = undefined;
  }
}
