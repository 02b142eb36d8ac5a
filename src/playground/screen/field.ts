import { AS_TYPED, element } from "../dom.js";
import { isInterrupt, KEY_CODES } from "./keys.js";

const SIZE = 500;

/** Holds the lines entered so far, for the up and down arrows. */
class History {
  private lines: string[] = [];
  private at = 0;
  private unfinished = "";

  add(line: string): void {
    if (line.trim() !== "" && line !== this.lines.at(-1)) this.lines = [...this.lines, line].slice(-SIZE);
    this.at = this.lines.length;
  }

  /** Returns the line before or after the one shown. Past the newest comes what was being typed. */
  move(by: -1 | 1, shown: string): string {
    if (this.at === this.lines.length) this.unfinished = shown;
    this.at = Math.max(0, Math.min(this.lines.length, this.at + by));
    return this.lines[this.at] ?? this.unfinished;
  }
}

type InputKind = "command" | "answer" | "keys" | "nothing";

export interface FieldEvents {
  /** The user has entered the line that was asked for. */
  line(text: string, wanted: InputKind): void;
  /** The user has pressed keys, given as a terminal sends them. `repeat` says that one is being held down. */
  key(key: string, repeat?: boolean): void;
  /** A listing was pasted at the prompt. Taken line by line, it would be mixed into the open program. */
  listing(text: string): void;
  interrupt(): void;
  /** The user is typing, so the cursor should be brought into view. */
  typed(): void;
}

const LABELS: Readonly<Record<InputKind, string>> = {
  command: "Command",
  answer: "Answer",
  keys: "Keys for the program",
  nothing: "Type ahead",
};

const NUMBERED_STATEMENT = /^\s*\d+\s*[A-Za-z?'@]/;
/** A listing that is meant for pasting at a prompt often has these commands before and after it. */
const COMMAND_AROUND_LISTING = /^\s*(?:NEW|RUN|LIST)\s*$/i;

/**
 * The field is the screen's only text box. It lies over the cursor and never leaves the page, so the focus and a
 * phone's keyboard stay from one question to the next. What is typed or pasted early waits until it is asked for.
 */
export class Field {
  readonly box = element("textarea", { class: "screen-field", rows: 1, enterkeyhint: "send", ...AS_TYPED });
  wanted: InputKind = "nothing";
  private readonly histories = { command: new History(), answer: new History() };
  /** Holds the lines that were typed ahead, with the next one last. */
  private ahead: string[] = [];
  /** This is true if the last key went to a program, which may have ended while the key is still held. */
  private wasKeyForProgram = false;

  constructor(private readonly events: FieldEvents) {
    const { box } = this;
    box.addEventListener("keydown", (event) => this.press(event) && event.preventDefault());
    box.addEventListener("input", (event) => this.takeText(event instanceof InputEvent && event.isComposing));
    box.addEventListener("compositionend", () => this.takeText(false));
    this.want("nothing");
  }

  /** Sets the kind of input to take. `question` is the text before the box, which screen readers get as its label. */
  want(wanted: InputKind, draft = "", question = ""): void {
    const { box } = this;
    this.wanted = wanted;
    box.dataset.wanted = wanted;
    box.ariaLabel = question === "" ? LABELS[wanted] : `${LABELS[wanted]}: ${question}`;
    // A phone's keyboard would cover a game.
    box.inputMode = wanted === "keys" ? "none" : "text";
    if (draft !== "" && this.ahead.length === 0) box.value = draft + box.value;
    this.takeText(false);
  }

  /** Forgets what was typed and not yet used. */
  discard(): void {
    this.ahead = [];
    this.box.value = "";
  }

  showKeyboard(): void {
    this.box.blur();
    this.box.inputMode = "text";
    this.box.focus();
  }

  /** Lays the box over the output so that its text starts at the cursor, and wraps as the output does. */
  placeAt(cursor: HTMLElement, content: HTMLElement): void {
    const { box } = this;
    const isOpen = this.wanted === "command" || this.wanted === "answer";
    box.style.top = `${cursor.offsetTop}px`;
    box.style.textIndent = isOpen ? `${cursor.offsetLeft}px` : "0";
    box.style.height = "";
    if (isOpen && box.value !== "") box.style.height = `${box.scrollHeight}px`;
    content.style.minHeight = isOpen ? `${box.offsetTop + box.offsetHeight}px` : "";
  }

  /** Returns whether the key has been handled. Letters are left to arrive as text, as a phone's do. */
  private press(event: KeyboardEvent): boolean {
    const { box, wanted, events } = this;
    if (!event.repeat) this.wasKeyForProgram = wanted === "keys";
    else if (this.wasKeyForProgram && wanted !== "keys" && event.key !== "Tab") return true;
    if (event.isComposing || event.metaKey || event.altKey) return false;
    if (event.ctrlKey) {
      if (!isInterrupt(event)) return false;
      events.interrupt();
    } else if (wanted === "keys") {
      const key = KEY_CODES[event.key] ?? (event.repeat && event.key.length === 1 ? event.key : undefined);
      if (key === undefined) return false;
      events.key(key, event.repeat);
    } else if (event.key === "Enter") {
      box.value += "\n";
      this.takeText(false);
    } else if (wanted !== "nothing" && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
      box.value = this.histories[wanted].move(event.key === "ArrowUp" ? -1 : 1, box.value);
    } else return false;
    events.typed();
    return true;
  }

  private takeText(isComposing: boolean): void {
    const { box, wanted, events } = this;
    if (box.value !== "") events.typed();
    if (wanted === "keys") {
      if (box.value !== "") events.key(box.value);
      box.value = "";
      return;
    }
    if (isComposing) return;
    const lines = box.value.split("\n");
    const written = lines.filter((line) => line.trim() !== "");
    if (wanted === "command" && written.length > 1 && written.some((line) => NUMBERED_STATEMENT.test(line))) {
      box.value = "";
      const listing = lines.filter((line) => !COMMAND_AROUND_LISTING.test(line)).join("\n");
      events.listing(`${listing.trimEnd()}\n`);
      return;
    }
    if (lines.length > 1) {
      box.value = lines.pop() ?? "";
      this.ahead = lines.reverse().concat(this.ahead);
    }
    const line = wanted === "nothing" ? undefined : this.ahead.pop();
    if (wanted === "nothing" || line === undefined) return;
    this.histories[wanted].add(line);
    this.want("nothing");
    events.line(line, wanted);
  }
}
