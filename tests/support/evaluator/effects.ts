// The statements that change variables, read or print, by their kinds. None of them jumps.
import { addressOf } from "./control.js";
import { call, holdsCall, locate, operandOf, valueAs, valueFor } from "./expressions.js";
import { fail } from "./operations.js";
import { typeOf } from "./suffixes.js";

/** A cell's range is checked before its value is made. */
function assign(run, target, makeValue) {
  const place = locate(run, target);
  place.get();
  place.set(run.rules.convert(makeValue(), typeOf(target.name), target.at));
}

function ask(run, prompt, at) {
  run.write(prompt);
  const answer = run.answers.shift() ?? fail("end of input", at);
  run.write(`${answer}\n`);
  return answer;
}

/** The MID$ statement. Generated programs give it a start within the string, and no count. */
function overwrite(run, [target, start], value) {
  const place = locate(run, target);
  const [old, skipped] = [[...place.get()], valueAs(run, start, "long") - 1];
  const added = [...valueAs(run, value, "string")];
  place.set(old.map((character, index) => added[index - skipped] ?? character).join(""));
}

const nothing = () => {};

export const EFFECTS = {
  ...{ nothing, data: nothing, const: nothing, shared: nothing, declare: nothing, "default-type": nothing },

  let(run, statement) {
    const { target, value } = statement.member;
    statement.holdsCall ??= holdsCall(run, value);
    if (target.name === "MID$") overwrite(run, target.args, value);
    else if (statement.holdsCall) locate(run, target).set(valueFor(run, value, target.name));
    else assign(run, target, () => valueFor(run, value, target.name));
  },

  swap(run, { sides }) {
    const [left, right] = sides.map((side) => locate(run, side));
    const [first, second] = [left.get(), right.get()];
    left.set(second);
    right.set(first);
  },

  dim(run, { member: { name, bounds } }) {
    const whole = (bound) => (bound ? valueAs(run, bound, "long") : 0);
    const ranges = bounds?.map(({ lower, upper }) => [whole(lower), whole(upper)]);
    if (ranges) run.frame.array(name.name).dimension(ranges);
  },

  erase(run, { member }) {
    run.frame.array(member.name).cells.clear();
  },

  read(run, { member }) {
    assign(run, member, () => Number((run.outline.data()[run.dataRead++] ?? fail("DATA", member.at)).text));
  },

  restore(run, { destination }) {
    run.dataRead = destination ? run.outline.data(addressOf(run, destination)).length : 0;
  },

  input: (run, { member, at }) => assign(run, member, () => Number(ask(run, "? ", at))),
  "line-input": (run, { question, target, at }) => assign(run, target, () => ask(run, question?.value ?? "", at)),
  command: (run, { name, args }) => call(run, run.procedures.get(name.name), args),

  print(run, { items }) {
    let width = 0;
    const { rules } = run;
    const column = () => run.output.length - run.output.lastIndexOf("\n") - 1;
    for (const { kind, value } of items) {
      if (kind === "comma") run.write(rules.comma(column()));
      if (!value) continue;
      const isTab = value.name === "TAB";
      const result = isTab ? valueAs(run, value.args[0], "long") : operandOf(run, value);
      if (kind === "width") width = result.value;
      else if (isTab) run.write(rules.tab(column(), result));
      else run.write(result.type === "string" ? result.value : rules.printed(result, width));
    }
    if (items.length === 0 || items.at(-1).value) run.write("\n");
  },
};
