import type { Names } from "../../program/names.js";
import type { Chain, Expression, Link } from "../../syntax/tree.js";

/** Whether both are the same literal or the same plain variable, which can be read once in place of twice. */
function isSameValue(a: Expression, b: Expression, names: Names): boolean {
  if (a.kind === "number") return b.kind === "number" && a.value === b.value;
  return a.kind === "name" && b.kind === "name" && a.name === b.name && !a.args && !b.args && !names.functionOf(a);
}

function flatten(expression: Expression): Pick<Chain, "first" | "links"> {
  if (expression.kind !== "chain") return { first: expression, links: [] };
  const inner = flatten(expression.first);
  return { first: inner.first, links: [...inner.links, ...expression.links] };
}

/** For `x-x/y*y`, which is how a BASIC without MOD spells the remainder: the link that divides. */
export function remainderIn({ first, links: [link] }: Chain, names: Names): Link | undefined {
  if (link?.operator !== "-") return undefined;
  const product = flatten(link.operand);
  const [divide, multiply, more] = product.links;
  if (divide?.operator !== "/" || multiply?.operator !== "*" || more) return undefined;
  const fits = isSameValue(first, product.first, names) && isSameValue(divide.operand, multiply.operand, names);
  return fits ? divide : undefined;
}
