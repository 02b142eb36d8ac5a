import type { Inspection } from "../../index.js";
import { div, element, type GoTo, lineLink } from "../dom.js";

type Scope = Inspection["globals"];
type ArrayState = Scope["arrays"][number];

const MOST_CHARACTERS = 200;

function written({ value, printed }: Omit<Scope["variables"][number], "name">): string {
  if (typeof value === "number") return printed ?? String(value);
  return value.length > MOST_CHARACTERS ? `"${value.slice(0, MOST_CHARACTERS)}"…` : `"${value}"`;
}

const row = (name: string, value: string): HTMLElement =>
  element("tr", {}, element("th", { scope: "row" }, name), element("td", {}, value));

function arrayRow({ name, type, bounds, cells, cellsSet }: ArrayState): HTMLElement {
  const shown = cells.map((cell) => `${name}(${cell.subscripts.join(", ")}) = ${written(cell)}`);
  if (cellsSet > cells.length) shown.push(`and ${cellsSet - cells.length} more`);
  const size = bounds.map(({ lower, upper }) => `${lower} TO ${upper}`).join(", ");
  return row(`${name}(${size})`, shown.join("\n") || (type === "string" ? "all empty" : "all 0"));
}

const group = (title: string, ...content: (Node | false)[]): HTMLElement =>
  element("div", {}, element("h3", { class: "note" }, title), ...content);
const remark = (text: string): HTMLElement => element("p", { class: "note" }, text);

function scopeGroup(title: string, { variables, arrays }: Scope): HTMLElement {
  const rows = [...variables.map((variable) => row(variable.name, written(variable))), ...arrays.map(arrayRow)];
  return group(title, rows.length > 0 ? element("table", { "aria-label": title }, ...rows) : remark("None yet"));
}

function callsGroup({ calls, depth }: Inspection, goTo: GoTo): HTMLElement {
  const items = calls.map(({ procedure = "GOSUB", from }) =>
    element("li", {}, element("code", {}, procedure), " from ", lineLink(goTo, from)),
  );
  return group(
    "Open calls",
    depth > 0 ? element("ol", {}, ...items) : remark("None"),
    depth > calls.length && remark(`and ${depth - calls.length} more`),
  );
}

/** Fills the panel with where a paused program is, its variables and its open calls. */
export function showInspection(panel: HTMLElement, inspection: Inspection, goTo: GoTo): void {
  const { place, locals, globals } = inspection;
  const scrolled = panel.lastElementChild?.scrollTop ?? 0;
  const details = element(
    "div",
    { class: "shell-details", tabindex: 0, role: "group", "aria-label": "Variables and calls" },
    locals && scopeGroup(`In ${locals.procedure}`, locals),
    scopeGroup("Variables", globals),
    callsGroup(inspection, goTo),
  );
  const heading = element("h2", {}, "Paused at ", lineLink(goTo, place));
  const source = element("code", {}, place.source.trim());
  panel.replaceChildren(div("shell-place bar row", heading, source), details);
  details.scrollTop = scrolled;
}
