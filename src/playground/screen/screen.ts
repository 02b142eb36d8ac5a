// The screen is a small terminal. Output and requests for input come in from the worker's client, and lines and keys go
// out through `ScreenEvents`. This file shows the prompt and messages, rings the bell, and manages the focus.
//
// - grid.ts holds the styled lines and the cursor, and interprets escape codes.
// - display.ts draws the grid as DOM text, at most once in a frame.
// - field.ts is the text box that takes commands, answers and keys.
// - keys.ts encodes keys as a terminal does, and has the keypad for touch screens.

import type { Diagnostic } from "../../index.js";
import { div, type GoTo } from "../dom.js";
import { Display } from "./display.js";
import { Field, type FieldEvents } from "./field.js";
import { Grid, PLAIN } from "./grid.js";
import { createKeypad, isInterrupt, takesTyping } from "./keys.js";

const HERTZ = 800;
const SECONDS = 0.15;
const VOLUME = 0.05;

/** Returns a function that beeps, and flashes the element for those who cannot hear it. Beeps do not pile up. */
function createBell(flashed: HTMLElement): () => void {
  let audio: AudioContext | undefined;
  let quietAt = 0;
  return () => {
    if (performance.now() < quietAt) return;
    // The gap keeps endless beeping below three flashes a second.
    quietAt = performance.now() + 3000 * SECONDS;
    flashed.animate({ boxShadow: ["inset 0 0 0 3px var(--warn)", "none"] }, 2000 * SECONDS);
    // A browser allows no sound before the user has touched the page.
    if (!navigator.userActivation?.hasBeenActive || typeof AudioContext === "undefined") return;
    audio ??= new AudioContext();
    const tone = new OscillatorNode(audio, { type: "square", frequency: HERTZ });
    tone.connect(new GainNode(audio, { gain: VOLUME })).connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + SECONDS);
  };
}

interface ScreenEvents extends Pick<FieldEvents, "key" | "listing" | "interrupt"> {
  line(text: string): void;
  isRunning(): boolean;
  /** A screen for playing links to no editor, and so has no prompt either. */
  readonly goTo: GoTo | undefined;
}

const PROMPT = "> ";
const BELL = "\x07";
const PLACE = /^.*?:\d+:\d+(?=: )/;

export class Screen {
  /** This is true while the prompt offers a line to change, as after EDIT or AUTO. */
  hasDraft = false;
  /** This is true if a program has asked for an answer or a key since the last prompt. */
  private hasProgramAsked = false;
  /** This is true if the answer that is wanted is echoed with no line end. */
  private staysOnLine = false;
  private hasUserLeftScreen = false;
  private readonly hasPrompt: boolean;
  private readonly grid = new Grid();
  private readonly display: Display;
  private readonly field: Field;
  private readonly keypad: HTMLElement;
  private readonly root = div("screen column");
  private readonly beep = createBell(this.root);

  constructor(parent: HTMLElement, events: ScreenEvents) {
    this.hasPrompt = events.goTo !== undefined;
    this.display = new Display(this.grid, events.goTo, () => this.field.placeAt(cursor, content));
    const { cursor, content, scroller } = this.display;
    this.field = new Field({
      ...events,
      typed: () => this.display.showEnd(),
      line: (text, wanted) => {
        if (wanted === "command") this.grid.isLaidOut = false;
        this.hasDraft = false;
        this.grid.write(this.staysOnLine ? text : `${text}\n`, { tone: "typed" });
        this.display.showEnd();
        events.line(text);
      },
    });
    this.keypad = createKeypad(events.key, () => this.field.showKeyboard());
    content.append(this.field.box);
    this.root.append(scroller, this.keypad);
    parent.append(this.root);
    scroller.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLAnchorElement) && getSelection()?.type !== "Range")
        this.field.box.focus({ preventScroll: true });
    });
    for (const type of ["keydown", "beforeinput", "pointerdown"]) {
      const notice = ({ target }: Event): void => {
        if (takesTyping(target)) this.hasUserLeftScreen = target !== this.field.box;
      };
      document.addEventListener(type, notice, { capture: true });
    }
    // A click on Run leaves the focus on that button.
    document.addEventListener("keydown", (event) => {
      if (events.isRunning() && !takesTyping(event.target) && isInterrupt(event)) events.interrupt();
    });
  }

  /** The user has just set the program going, so it may take the focus when it asks for something. */
  claimFocus(): void {
    this.hasUserLeftScreen = false;
  }

  get isUserTypingElsewhere(): boolean {
    const { activeElement } = document;
    return this.hasUserLeftScreen && activeElement !== this.field.box && takesTyping(activeElement);
  }

  /** Shows a program's output. The promise is fulfilled once that is drawn. */
  write(text: string): Promise<void> {
    if (text.includes(BELL)) this.beep();
    this.grid.writeWithCodes(text.replaceAll(BELL, ""));
    return this.display.refresh();
  }

  /** What is written during a pause is an aside, which is taken off the screen when the run goes on. */
  aside(isOn: boolean): void {
    if (isOn) this.grid.takeSnapshot();
    else this.grid.restoreSnapshot();
    this.display.refresh();
  }

  /** Clears the screen and any typing, for a new run. */
  reset(): void {
    this.withdraw();
    this.field.discard();
    this.grid.clear();
    this.grid.resetStyle();
    this.display.showEnd();
  }

  /** Clears the screen between runs, and keeps the prompt. */
  clear(): void {
    const hadPrompt = this.field.wanted === "command";
    this.reset();
    if (hadPrompt) this.ask("command", "");
  }

  /** Writes a message on lines of its own. With a diagnostic, its `file:line:column` and directives become links. */
  report(text: string, tone: Diagnostic["severity"], diagnostic?: Diagnostic): void {
    // A note, such as where a run was stopped, is for the programmer and would spoil a game's picture.
    if (tone === "note" && !this.hasPrompt) return;
    const { grid } = this;
    const [head = "", ...rest] = text.trimEnd().split("\n");
    const place = this.hasPrompt ? diagnostic : undefined;
    const link = (place && PLACE.exec(head)?.[0]) || "";
    grid.freshLine();
    grid.isLaidOut = false;
    if (place) grid.write(link, { link: place });
    grid.write(`${head.slice(link.length)}\n`, { tone });
    for (const line of rest) grid.write(`${line}\n`, line.trim() === "^" ? { tone } : PLAIN);
    for (const directive of place?.directives ?? []) {
      grid.write("  ", PLAIN);
      grid.write(`Insert ${directive}`, { link: place && { ...place, directive } });
    }
    grid.freshLine();
    this.display.showEnd();
  }

  /** Writes a note above the prompt, if the prompt is waiting. */
  remark(text: string): void {
    if (this.field.wanted !== "command") return;
    this.withdraw();
    this.report(text, "note");
    this.ask("command", "");
  }

  unlinkErrors(): void {
    for (const line of this.grid.lines) line.unlink();
    this.display.refresh();
  }

  ask(what: "command" | "answer", draft: string, staysOnLine = false): void {
    const { grid } = this;
    this.withdraw();
    if (what === "command" && !this.hasPrompt) return;
    this.staysOnLine = staysOnLine;
    grid.isCursorShown = true;
    if (what === "command") {
      // What was typed ahead for a program must not be run as a command.
      if (this.hasProgramAsked) this.field.discard();
      this.hasProgramAsked = false;
      this.hasDraft = draft !== "";
      grid.resetStyle();
      grid.freshLine();
      grid.write(PROMPT, { tone: "note" });
      this.display.refresh();
      this.field.want(what, draft);
      return;
    }
    const question = grid.lines[grid.row]?.spans.map(({ text }) => text).join("");
    this.focusForProgram();
    this.field.want(what, draft, question?.trim());
  }

  /** Until something else is asked, every key goes to the program. */
  askForKeys(): void {
    if (this.field.wanted === "keys") return;
    this.withdraw();
    this.field.want("keys");
    this.keypad.hidden = false;
    this.focusForProgram();
  }

  private focusForProgram(): void {
    this.hasProgramAsked = true;
    // A player may have gone back to the page that holds the frame.
    if (this.hasPrompt ? !this.isUserTypingElsewhere : document.hasFocus())
      this.field.box.focus({ preventScroll: true });
    this.display.showEnd();
  }

  /** Cancels the request for input, and erases the prompt if it is showing. */
  withdraw(): void {
    const { wanted } = this.field;
    if (wanted === "command") this.grid.eraseLine();
    // A half-typed reply must not become the start of the next one.
    if (wanted === "command" || wanted === "answer") this.field.discard();
    this.hasDraft = false;
    this.field.want("nothing");
    this.keypad.hidden = true;
    this.display.refresh();
  }

  discardTyping(): void {
    this.field.discard();
    this.display.refresh();
  }
}
