import type { DialectName } from "../../language/dialect.js";
import type { Scene } from "../../robot/drawing/scene.js";
import type { Task } from "../../robot/world.js";
import type { Diagnostic } from "../../text/diagnostic.js";
import type { Inspection } from "../../vm/inspection.js";
import type { Extension } from "../../vm/vocabularies.js";

export type SessionState =
  | { readonly kind: "idle" }
  /** A run also counts as running while it waits for an answer, a key or the clock. */
  | { readonly kind: "running" }
  | { readonly kind: "paused"; readonly inspection: Inspection };

export interface LineRequest {
  /** The host shows its own prompt for a command. An INPUT's prompt has been written already. */
  readonly what: "command" | "answer";
  /** The text to offer for editing, after EDIT or AUTO. */
  readonly draft: string;
  /** The words that Tab can complete. */
  readonly words: readonly string[];
  /** Set by `INPUT;`, which asks that no line end be shown after the answer. */
  readonly staysOnLine?: boolean;
}

/** The callbacks that receive a session's output and events. A line number is a row of the text, counted from 1. */
export interface SessionHost {
  /** Lines end in "\n". The only escape sequences are those of CLS, LOCATE and COLOR. */
  write(text: string): void;
  /** Called before each wait, and often during a run, which goes on once the result is fulfilled. */
  flush?(): Promise<void> | undefined;
  /** Without this, diagnostics are written as text. */
  report?(diagnostic: Diagnostic): void;
  /** The session waits for `enter`. The host echoes what is typed. */
  ask?(request: LineRequest): void;
  /** The line that was asked for is not wanted any more. */
  withdraw?(): void;
  /** The program has started to read keys, which it may do until a line is next asked for or the state changes. */
  askForKeys?(): void;
  state?(state: SessionState): void;
  /** The robot has been used. `line` is undefined once the run is over. Without this, a map is written. */
  scene?(scene: Scene, line: number | undefined): void;
  /** A run that used the robot has ended. Without this, the verdict is written. */
  verdict?(verdict: { readonly isGood: boolean; readonly text: string }): void;
  /** A numbered line or a command has changed the program. */
  edited?(text: string): void;
  /** NEW or LOAD has turned to another program. Without this, they change the text, and `edited` is called. */
  opened?(file: { readonly name: string; readonly text: string }): void;
  /** The user has typed SAVE, with this name if any. Without this callback, SAVE is an error. */
  saved?(name: string | undefined): void;
  /** Some breakpoints were on lines at which no run can pause. These are the lines at which they all take effect. */
  breakpointsMoved?(lines: readonly number[]): void;
  /**
   * Called with true when a run pauses, and with false when it goes on, at which the host puts its screen back as it
   * was. With this, the session writes nothing of a pause but a STOP.
   */
  aside?(isOn: boolean): void;
  /** Gives a message of the session's in the host's own words. */
  reword?(message: string): string;
}

export interface SessionOptions {
  /** The programs that LOAD finds, and the worlds and goals that WORLD and `REM @world` find. */
  readonly files?: readonly { readonly name: string; readonly text: string }[] | undefined;
  readonly seed?: number | undefined;
  /** Statements and functions that are added to the robot's. */
  readonly extensions?: readonly Extension[] | undefined;
  /**
   * This protects users who may take the prompt for a program's question. A numbered line is stored only if it is a
   * valid statement, a number alone deletes nothing, and STOP ends the run in a dialect whose original has no END.
   */
  readonly guarded?: boolean | undefined;
}

export interface SessionProgram {
  readonly text: string;
  /** The name that diagnostics show. The default is "program.bas". */
  readonly name?: string | undefined;
  readonly dialect?: DialectName | undefined;
  /** The robot's world. By default, the one that the text names, or else the empty one. */
  readonly task?: Task | undefined;
}

/** Each promise is fulfilled when the session next waits for a line. */
export interface BasicSession {
  /** Gives a line to the prompt, or to an INPUT. One that comes early waits its turn. */
  enter(line: string): Promise<void>;
  /** Gives a running program keys, as a terminal sends them. The `repeat` of a held key is dropped if any key waits. */
  press(keys: string, options?: { readonly repeat?: boolean }): void;
  /** Sets the program for the commands that follow. It is not read until then. */
  offer(program: SessionProgram): void;
  /** Abandons any run, and starts this one. With `paused`, it waits before the first statement. */
  run(program: SessionProgram, options?: { readonly paused?: boolean }): Promise<void>;
  /** Ends the run, and keeps its variables. */
  stop(): Promise<void>;
  /** Pauses the run, as Ctrl-C does. */
  pause(): Promise<void>;
  resume(): Promise<void>;
  /** Runs one statement of a paused run. */
  step(): Promise<void>;
  /** Sets the lines before which a run pauses, even one that is under way. */
  setBreakpoints(lines: readonly number[]): void;
  /** Sets how long each action of the robot takes. With 0, the default, a scene is sent only now and then. */
  setPace(milliseconds: number): void;
}
