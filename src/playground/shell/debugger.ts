import type { SessionState } from "../../exports/session.js";
import type { Inspection } from "../../index.js";
import {
  acceptKeys,
  button,
  captioned,
  div,
  element,
  type GoTo,
  lineLink,
  MODIFIER,
  note,
  scrollingGroup,
} from "../dom.js";
import type { Run } from "../run.js";
import type { SessionClient } from "../worker/client.js";

type Kind = SessionState["kind"];

const STATE_NAMES: Readonly<Record<Kind, string>> = { idle: "", running: "Running", paused: "Paused" };

/** Commits a number that is being typed. A field reports its change only when it loses the focus. */
function finishNumber(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement) || field.type !== "number") return;
  field.blur();
  field.focus();
}

/** Adds Run, Pause, Step and Stop, with their keys. Returns the function that shows the run's state. */
export function createControls(
  parent: HTMLElement,
  run: Run,
  session: SessionClient,
  start: (isPaused: boolean) => void,
): (kind: Kind) => void {
  const byState = (choices: Partial<Record<Kind, () => void>>) => (): void => choices[run.state.kind]?.();
  const pause = byState({ running: () => session.send("pause"), paused: () => run.proceed("resume") });
  const step = byState({ idle: () => start(true), running: pause, paused: () => run.proceed("step") });
  const stop = (): void => session.stop();
  const begin = (): void => start(false);

  const pauseButton = button([], pause, { class: "shell-pause", title: "Pause or continue (F8)" });
  const stopButton = button(captioned("stop", "Stop"), stop, { title: "Stop (Shift+F8)" });
  const status = element("b", { class: "shell-state", role: "status" });
  parent.append(
    button(captioned("run", "Run"), begin, { class: "primary", title: `Run (${MODIFIER}+Enter)` }),
    pauseButton,
    button(captioned("step", "Step"), step, { title: "Run one statement (F10)" }),
    stopButton,
    status,
  );

  function commandFor({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): (() => void) | undefined {
    if (altKey) return undefined;
    if (ctrlKey || metaKey) return key === "Enter" ? begin : undefined;
    if (key === "F8") return shiftKey ? stop : pause;
    return key === "F10" && !shiftKey ? step : undefined;
  }

  acceptKeys((event) => {
    const command = commandFor(event);
    if (command) finishNumber();
    return command;
  });

  return (kind) => {
    pauseButton.replaceChildren(...(kind === "paused" ? captioned("resume", "Continue") : captioned("pause", "Pause")));
    // A button that is truly disabled would drop the focus.
    for (const each of [pauseButton, stopButton]) each.setAttribute("aria-disabled", String(kind === "idle"));
    status.textContent = STATE_NAMES[kind];
    status.className = `shell-state ${kind === "paused" ? "warning" : "good"}`;
  };
}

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

function scopeGroup(title: string, { variables, arrays }: Scope): HTMLElement {
  const rows = [...variables.map((variable) => row(variable.name, written(variable))), ...arrays.map(arrayRow)];
  return group(title, rows.length > 0 ? element("table", { "aria-label": title }, ...rows) : note("None yet"));
}

function callsGroup({ calls, depth }: Inspection, goTo: GoTo): HTMLElement {
  const items = calls.map(({ procedure = "GOSUB", from }) =>
    element("li", {}, element("code", {}, procedure), " from ", lineLink(goTo, from)),
  );
  return group(
    "Open calls",
    depth > 0 ? element("ol", {}, ...items) : note("None"),
    depth > calls.length && note(`and ${depth - calls.length} more`),
  );
}

/** Fills the panel with where a paused program is, its variables and its open calls. */
export function showInspection(panel: HTMLElement, inspection: Inspection, goTo: GoTo): void {
  const { place, locals, globals } = inspection;
  const scrolled = panel.lastElementChild?.scrollTop ?? 0;
  const local = locals && scopeGroup(`In ${locals.procedure}`, locals);
  const groups = [local, scopeGroup("Variables", globals), callsGroup(inspection, goTo)];
  const details = scrollingGroup("Variables and calls", "shell-details", ...groups);
  const heading = element("h2", {}, "Paused at ", lineLink(goTo, place));
  const source = element("code", { class: "one-line" }, place.source.trim());
  panel.replaceChildren(div("shell-place bar row", heading, source), details);
  details.scrollTop = scrolled;
}
