import type { Directive } from "../language/directives.js";
import type { Robot } from "../robot/robot.js";
import type { Task } from "../robot/world.js";
import type { Diagnostic } from "../text/diagnostic.js";
import type { DecodedText } from "../text/encoding.js";
import type { Reply, RunIO } from "../vm/drive.js";
import type { Host } from "../vm/runtime.js";

/** The file name that diagnostics give to lines typed at the prompt. */
export const PROMPT_FILE = "<input>";

export interface OpenedFile extends DecodedText {
  /** The name that diagnostics show. */
  readonly name: string;
  /** The path that it was read from, or undefined for standard input. */
  readonly path: string | undefined;
  readonly isBundled: boolean;
  /** The bytes from which the text was decoded, if it came from a file. */
  readonly bytes?: Uint8Array;
}

/** The files that a session can reach. A method that fails throws, and `ReplIO.reportThrown` tells the user why. */
export interface Files {
  read(name: string): OpenedFile;
  /** Writes the whole file, or leaves it as it was. */
  write(name: string, content: DecodedText): void;
  exists(name: string): boolean;
  isSame(name: string, other: string): boolean;
  readWorld(name: string, seed: number | undefined): Task;
  /** Reads the world that a `REM @world` names, relative to the program at that path. */
  readWorldOf(directive: Directive, programPath: string | undefined, seed: number | undefined): Task;
}

/** The extra I/O of a terminal at which text can be pasted. */
export interface PasteIO {
  /** Takes the lines that arrived with the one just read. The last has no line end yet, and is often empty. */
  takeRest(): string[];
  /** Shows a line as if it had been typed at the prompt. */
  showCommand(line: string): void;
  /** Shows a line as if it had been typed for INPUT. */
  showAnswer(line: string): void;
  /** Makes the text the start of whatever is read next. */
  retype(text: string): void;
}

/** A session's input, output and files. */
export interface ReplIO extends Omit<RunIO, "complain"> {
  /** This is true if a person is typing, who can be asked questions and given a line to edit. */
  readonly isInteractive: boolean;
  readonly files: Files;
  readonly paste?: PasteIO;
  /** Where the program is an editor's text, this replaces NEW and LOAD. It leaves the program that was open as it is. */
  readonly openInEditor?: ((file: Pick<OpenedFile, "name" | "text">) => void) | undefined;
  /** Where the program is an editor's text, this replaces SAVE. */
  readonly saveInEditor?: ((name: string | undefined) => void) | undefined;
  readonly devices?: Pick<Host, "clearScreen" | "screen" | "now" | "hasKeys">;
  /** Reads the next line at the prompt, which starts with `draft` for the user to edit. */
  readCommand(draft?: string): Promise<Reply>;
  /** Asks a question whose answer is yes or no. With nobody there to ask, it is yes. */
  confirm(question: string): Promise<boolean>;
  /** Writes a program's own output, exactly as it is. */
  output(text: string): void;
  /** Writes a command's result. */
  print(text: string): void;
  /** Writes a message that is neither of those, such as a note that the run has paused. */
  tell(text: string): void;
  report(diagnostics: readonly Diagnostic[]): void;
  reportThrown(thrown: unknown): void;
  /** Draws the robot's world as text that fits the screen. */
  drawMap(robot: Robot): string;
}

/** Gives true for a yes, false for a no, and undefined for any other reply. */
export function yesOrNo(reply: string): boolean | undefined {
  const match = /^(?:(y|yes)|n|no)$/i.exec(reply.trim());
  return match ? match[1] !== undefined : undefined;
}

/** Thrown when a command cannot be carried out. The session reports it at the command's place. */
export class CommandFault extends Error {}
