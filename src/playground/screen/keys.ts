import { button, element, group, shortcutLetter } from "../dom.js";

/** Maps each named key to what a terminal sends for it. The session converts that for INKEY$, as the command does. */
export const KEY_CODES: Readonly<Record<string, string>> = {
  ...{ Enter: "\r", Backspace: "\x7f", Escape: "\x1b" },
  ...{ ArrowUp: "\x1b[A", ArrowDown: "\x1b[B", ArrowRight: "\x1b[C", ArrowLeft: "\x1b[D" },
  ...{ Home: "\x1b[H", End: "\x1b[F", Insert: "\x1b[2~", Delete: "\x1b[3~", PageUp: "\x1b[5~", PageDown: "\x1b[6~" },
};

/** Tells whether the event is Ctrl+C, on any layout, with nothing selected to copy. */
export function isInterrupt(event: KeyboardEvent): boolean {
  const { shiftKey, metaKey, target } = event;
  if (shortcutLetter(event) !== "c" || shiftKey || metaKey) return false;
  if (target instanceof HTMLTextAreaElement && target.selectionStart !== target.selectionEnd) return false;
  // The editor keeps its selection after the focus has left it.
  const selection = getSelection();
  return selection?.type !== "Range" || takesTyping(selection.anchorNode?.parentElement);
}

export const takesTyping = (target: unknown): boolean =>
  target instanceof HTMLElement && (target.isContentEditable || target.matches("input, textarea"));

const KEYS = [
  { key: "Escape", face: "Esc", name: "Esc" },
  { key: " ", face: "Space", name: "Space" },
  { key: "Enter", face: "Enter", name: "Enter" },
  { key: "ArrowLeft", face: "←", name: "Left" },
  { key: "ArrowUp", face: "↑", name: "Up" },
  { key: "ArrowDown", face: "↓", name: "Down" },
  { key: "ArrowRight", face: "→", name: "Right" },
];

/** Makes buttons for the keys that a phone's keyboard lacks, and one that shows that keyboard. */
export function createKeypad(press: (key: string) => void, showKeyboard: () => void): HTMLElement {
  const keys = KEYS.map(({ key, face, name }) => {
    const send = (): void => press(KEY_CODES[key] ?? key);
    // A game cannot wait for the finger to lift. A click with no count comes from a keyboard or a screen reader.
    const listeners = { onpointerdown: send, onclick: ({ detail }: MouseEvent) => detail === 0 && send() };
    return element("button", { "aria-label": name, style: `grid-area: ${name.toLowerCase()}`, ...listeners }, face);
  });
  const letters = button("abc", showKeyboard, { "aria-label": "abc: show the keyboard", style: "grid-area: letters" });
  const keypad = group("Keys", "screen-keypad", letters, ...keys);
  // The focus stays on the screen.
  keypad.addEventListener("mousedown", (event) => event.preventDefault());
  keypad.hidden = true;
  return keypad;
}
