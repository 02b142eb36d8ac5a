import type { Inspection } from "../index.js";

type Listeners = { [Type in keyof HTMLElementEventMap as `on${Type}`]?: (event: HTMLElementEventMap[Type]) => void };
/** An attribute that is a function, such as `onclick`, becomes a listener. */
type Attributes = Listeners & Record<string, string | number | boolean | undefined | ((event: never) => void)>;
export type Child = Node | string | undefined | false;

function fill<Made extends Element>(made: Made, attributes: Attributes, children: readonly Child[]): Made {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice("on".length), value as EventListener);
    else if (value !== undefined && value !== false) made.setAttribute(name, value === true ? "" : String(value));
  }
  made.append(...children.filter((child) => child !== undefined && child !== false));
  return made;
}

/** Makes an element. The page is built with this and never from markup, so that users' text stays text. */
export const element = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] => fill(document.createElement(tag), attributes, children);

export const div = (classes: string, ...children: Child[]): HTMLElement =>
  element("div", { class: classes }, ...children);

export const row = (...children: Child[]): HTMLElement => div("row", ...children);

export const paragraph = (...children: Child[]): HTMLElement => element("p", {}, ...children);

export const note = (...children: Child[]): HTMLElement => element("p", { class: "note" }, ...children);

/** Makes a group of controls, which screen readers know by its label. */
export const group = (label: string, classes: string, ...children: Child[]): HTMLElement =>
  element("div", { class: classes, role: "group", "aria-label": label }, ...children);

/** Makes a group that takes the focus, so that the arrow keys can scroll it. */
export const scrollingGroup = (label: string, classes: string, ...children: Child[]): HTMLElement =>
  fill(group(label, classes), { tabindex: 0 }, children);

export const details = (summary: Child | readonly Child[], ...children: Child[]): HTMLElement =>
  element("details", {}, element("summary", {}, ...[summary].flat()), ...children);

export function definitions(pairs: readonly (readonly [term: Child, meaning: string])[]): HTMLElement {
  return element(
    "dl",
    {},
    ...pairs.flatMap(([term, meaning]) => [element("dt", {}, term), element("dd", {}, meaning)]),
  );
}

/** These attributes keep a browser from changing what is typed. Without spellcheck, iOS leaves quotes alone too. */
export const AS_TYPED = { spellcheck: "false", autocomplete: "off", autocapitalize: "off", autocorrect: "off" };

export const svgElement = <Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label: Child | readonly Child[], act: () => void, attributes?: Attributes): HTMLButtonElement =>
  element("button", { type: "button", onclick: act, ...attributes }, ...[label].flat());

/** Returns the letter pressed with Ctrl or Cmd, or "". On a non-Latin layout, the key's position decides. */
export function shortcutLetter({ key, code, ctrlKey, metaKey, altKey }: KeyboardEvent): string {
  if (!(ctrlKey || metaKey) || altKey) return "";
  return (/^\P{ASCII}+$/u.test(key) ? code.replace(/^Key/, "") : key).toLowerCase();
}

export function undoActionOf(event: KeyboardEvent): "undo" | "redo" | undefined {
  const letter = shortcutLetter(event);
  if (letter === "z") return event.shiftKey ? "redo" : "undo";
  return letter === "y" ? "redo" : undefined;
}

/** A download's address stays valid for this long, which is enough for any browser to have started it. */
const DOWNLOAD_MS = 60_000;

export function download(name: string, content: BlobPart, type = "application/octet-stream"): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** Each icon is an SVG outline in a square of 24 units. */
const PATHS = {
  run: "M7 4.5v15l12-7.5z",
  pause: "M8.5 5v14M15.5 5v14",
  resume: "M5 5v14M10 5v14l10-7z",
  step: "M3 13a9.5 9.5 0 0 1 17.5-2.5M21 5v6h-6M12 16.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3",
  stop: "M6 6h12v12H6z",
  robot: "M5 9h14v11H5zM12 9V5M10 4.5h4M9.5 13v2M14.5 13v2M2 13v3M22 13v3",
  tools: "M4 7h9M17 7h3M4 17h3M11 17h9M13 4.5h4v5h-4zM7 14.5h4v5H7z",
  help: "M12 2.5a9.5 9.5 0 1 0 0 19 9.5 9.5 0 0 0 0-19M9.3 9.5a2.7 2.7 0 1 1 4.2 2.2c-1 .7-1.5 1.1-1.5 2M12 17v.1",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "m15 4 5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  find: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 20 20",
  breakpoint: "M4 7h11l5 5-5 5H4z",
  tick: "m5 12.5 4.5 4.5L19 7.5",
  cross: "M6 6l12 12M18 6 6 18",
  previous: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
  prompt: "m6 7 5 5-5 5M13 17h5",
} as const;

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const attributes = { class: `shell-icon shell-icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svgElement("svg", attributes, svgElement("path", { d: PATHS[name] }));
}

/** Makes an icon and its caption. On a narrow page, only screen readers get the caption. */
export const captioned = (name: IconName, caption: string): Element[] => [
  icon(name),
  element("span", { class: "shell-caption" }, caption),
];

export const iconButton = (name: IconName, label: string, onClick: () => void): HTMLButtonElement =>
  button(icon(name), onClick, { class: "shell-plain", "aria-label": label, title: label });

/** Goes to a place in the program. With a `REM @dialect` line, it also adds that, if the place still calls for it. */
export type GoTo = (line: number, column?: number, directive?: string) => void;

export const link = (label: string, onClick: () => void): HTMLButtonElement =>
  button(label, onClick, { class: "shell-link" });

/** Makes a link to a line. It shows the BASIC line number if there is one, and otherwise the row in the text. */
export const lineLink = (goTo: GoTo, { line, column, basicLine = line }: Inspection["place"]): HTMLButtonElement =>
  link(`line ${basicLine}`, () => goTo(line, column));

/** Calls `act` when Enter is pressed in the field. */
export function onEnter(field: HTMLInputElement, act: () => void): void {
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // Otherwise Enter would go on to press the button that gets the focus back.
    event.preventDefault();
    act();
  });
}

/** Makes a hidden input, which asks for files when it is clicked. */
export function filePicker(picked: (files: File[]) => void, attributes?: Attributes): HTMLInputElement {
  const onchange = (): void => {
    picked([...(input.files ?? [])]);
    input.value = "";
  };
  const input = element("input", { type: "file", multiple: true, hidden: true, onchange, ...attributes });
  return input;
}

/** Makes the groups of a `select` from their labels and options, and leaves out those that are empty. */
export const optionGroups = (groups: Record<string, HTMLOptionElement[]>): HTMLElement[] =>
  Object.entries(groups).flatMap(([label, options]) => (options[0] ? element("optgroup", { label }, ...options) : []));

/** The address of the teacher's view starts with this. */
export const TEACHER_HASH = "#teacher";

/** Takes the keys that have a command, ahead of the editor and the screen, except in the teacher's view. */
export function acceptKeys(commandFor: (event: KeyboardEvent) => (() => void) | undefined): void {
  const listener = (event: KeyboardEvent): void => {
    const command = !document.querySelector(".shell[hidden]") && commandFor(event);
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    command();
  };
  window.addEventListener("keydown", listener, { capture: true });
}

/** Takes the files that are dropped on the zone, ahead of an editor, which would paste them into its text. */
export function acceptDrops(zone: HTMLElement, dropped: (transfer: DataTransfer) => void): void {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      zone.classList.toggle("dropping", type === "dragover");
      if (type === "drop") dropped(event.dataTransfer);
    };
    zone.addEventListener(type, listener, { capture: true });
  }
}

/** The name of the key that shortcuts hold down. */
export const MODIFIER: string = /Mac|iPhone|iPad/.test(globalThis.navigator?.userAgent) ? "Cmd" : "Ctrl";
