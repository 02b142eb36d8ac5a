import type { Child } from "../dom.js";
import { AS_TYPED, button, captioned, div, element, type IconName, iconButton, onEnter, paragraph } from "../dom.js";
import type { Notify } from "../types.js";

const INFO_MS = 8000;
const OFFER_MS = 20_000;
const MOST_IN_A_LIST = 3;

const errors = element("div", { role: "alert", "aria-atomic": "false" });
const infos = element("div", { role: "status", "aria-atomic": "false" });
export const notices: HTMLElement = div("shell-notices", errors, infos);

export const notify: Notify = (message, tone = "info", offers = []) => {
  const list = tone === "error" ? errors : infos;
  const others = [...list.children];
  (others.find((other) => other.querySelector("p")?.textContent === message) ?? others.at(-MOST_IN_A_LIST))?.remove();
  const dismiss = (): void => notice.remove();
  const buttons = offers.map(({ label, act }) => button(label, act));
  const text = div("fill", paragraph(message), ...buttons);
  const notice = list.appendChild(div("shell-notice card row", text, iconButton("cross", "Dismiss", dismiss)));
  for (const each of buttons) each.addEventListener("click", dismiss);
  if (tone === "info") setTimeout(dismiss, offers.length > 0 ? OFFER_MS : INFO_MS);
};

/** Adds a button and the panel that it opens. The browser closes it on Escape or a click elsewhere. */
export function addPopover(parent: HTMLElement, name: IconName, title: string, ...content: Node[]): HTMLElement {
  const id = `shell-${name}`;
  const panel = element("section", { id, class: "shell-popover card", popover: true, "aria-label": title }, ...content);
  parent.append(element("button", { type: "button", popovertarget: id, title }, ...captioned(name, title)), panel);
  return panel;
}

export interface MenuItem {
  readonly label: string;
  /** The menu shows this letter as the item's shortcut with Ctrl. The caller listens for it. */
  readonly shortcut?: string;
  readonly isDangerous?: boolean;
  act(): void;
  isEnabled?(): boolean;
}

function menuButton({ label, shortcut, isDangerous, act }: MenuItem, close: () => void): HTMLButtonElement {
  const hint = shortcut && element("span", { class: "note small", "aria-hidden": "true" }, `Ctrl+${shortcut}`);
  const keys = shortcut && `Control+${shortcut} Meta+${shortcut}`;
  const choose = (): void => {
    // The menu closes first, so that a dialog gives the focus back to something visible.
    close();
    act();
  };
  return button([label, hint], choose, { class: isDangerous && "error", "aria-keyshortcuts": keys });
}

/** Makes a button that opens a list of actions. The arrows move through it, and Escape or leaving it closes it. */
export function createMenu(label: string, items: readonly MenuItem[], note?: HTMLElement): HTMLElement {
  const buttons = items.map((item) => menuButton(item, close));
  const list = div("shell-menu-items card", ...buttons, note);
  const opener = button(label, () => setOpen(Boolean(list.hidden)), { class: "shell-opener row" });
  const menu = div("shell-menu", opener, list);

  function setOpen(isOpen: boolean): void {
    list.hidden = !isOpen;
    opener.ariaExpanded = String(isOpen);
    if (isOpen) for (const [index, each] of buttons.entries()) each.disabled = items[index]?.isEnabled?.() === false;
  }

  function close(): void {
    opener.focus();
    setOpen(false);
  }

  menu.addEventListener("keydown", (event) => {
    if (event.key === "Escape") close();
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    setOpen(true);
    const stops = [opener, ...buttons.filter(({ disabled }) => !disabled)];
    const index = stops.findIndex((stop) => stop.matches(":focus"));
    stops.at((index + (event.key === "ArrowDown" ? 1 : -1)) % stops.length)?.focus();
  });
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, (event) => event.composedPath().includes(menu) || setOpen(false));
  }
  setOpen(false);
  return menu;
}

/**
 * Shows a dialog that any of its buttons closes, with the focus on its first control. It uses no form, `confirm` or
 * `autofocus`, which a sandboxed frame would block.
 */
export function showDialog(title: string, content: readonly Child[], buttons: readonly HTMLButtonElement[]): void {
  const parts = [element("h2", {}, title), ...content, div("shell-answers row", ...buttons)];
  const dialog = element("dialog", { class: "shell-dialog card", "aria-label": title }, ...parts);
  for (const answer of buttons) answer.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

export const doNothing = (): void => {};

export function confirmDeletion(kind: string, consequence: string, confirmed: () => void): void {
  showDialog(
    `Delete this ${kind}?`,
    [paragraph(`${consequence} You cannot undo this.`)],
    [button("Keep it", doNothing), button("Delete", confirmed, { class: "error" })],
  );
}

export function askForName(title: string, name: string, named: (name: string) => void, verb = "Rename"): void {
  const field = element("input", { type: "text", "aria-label": "New name", value: name, ...AS_TYPED });
  const rename = button(verb, () => named(field.value), { class: "primary" });
  onEnter(field, () => rename.click());
  showDialog(title, [field], [button("Cancel", doNothing), rename]);
  field.select();
}

/** Shows the link as well as copying it, since a browser may refuse the clipboard. */
export async function showLink(link: URL): Promise<void> {
  const field = element("input", { type: "text", readonly: true, "aria-label": "Link", value: link.href });
  const lead = element("span", {}, "Copy this link.");
  const status = element("p", { role: "status" }, lead, " It holds the program, its dialect and its world.");
  const isLocal = link.protocol === "file:" || ["127.0.0.1", "localhost"].includes(link.hostname);
  const caveat =
    "This page is on your computer, so the link works only here. To reach others, download the program and send the file.";
  const content = [status, field, isLocal && div("note small", caveat)];
  showDialog("Share link", content, [button("Done", doNothing, { class: "primary" })]);
  field.setSelectionRange(0, link.href.length, "backward");
  try {
    await navigator.clipboard.writeText(link.href);
    lead.textContent = "The link is copied.";
  } catch {
    // The link is selected, ready to be copied by hand.
  }
}
