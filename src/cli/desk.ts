import { homedir } from "node:os";
import type { Desk, Files } from "../repl/desk.js";
import { encode } from "../syntax/encoding.js";
import { INTERRUPT } from "../vm/drive.js";
import { CommandError } from "./exit.js";
import { isSameFile, namesIn, statOf, writeFile } from "./files.js";
import { addToHistory, loadHistory } from "./history.js";
import type { Keyboard } from "./keyboard.js";
import { PipedKeyboard } from "./piped-keyboard.js";
import { freshLine, mapFor, print, report, reportThrown, screenClearer, tell } from "./screen.js";
import { bundledPrograms, readSource, STANDARD_INPUT } from "./sources.js";
import { STDOUT } from "./streams.js";
import { type Editing, TerminalKeyboard } from "./terminal-keyboard.js";
import { openWorld, worldFileOf } from "./worlds.js";

const PROMPT = "> ";

/** There is no shell at the prompt to do this. */
const expandHome = (name: string): string => name.replace(/^~(?=\/)/, homedir);

const FILES: Files = {
  read(name) {
    if (name === STANDARD_INPUT) throw new CommandError("the REPL reads its commands from standard input; name a file");
    return readSource(expandHome(name));
  },
  write: (name, content) => writeFile(expandHome(name), encode(content)),
  exists: (name) => statOf(expandHome(name)) !== undefined,
  isSame: (name, other) => isSameFile(expandHome(name), expandHome(other)),
  readWorld: (name) => openWorld(expandHome(name)),
  readWorldOf: (directive, programPath) => openWorld(worldFileOf(directive, programPath && expandHome(programPath))),
};

/** The files, folders and bundled programs whose names start so. */
export function filesLike(start: string): string[] {
  const folder = start.slice(0, start.lastIndexOf("/") + 1);
  let names: string[] = [];
  try {
    names = namesIn(expandHome(folder) || ".");
  } catch {
    // A folder that cannot be read has nothing to offer.
  }
  const files = names
    .filter((name) => (folder + name).startsWith(start) && (start !== folder || !name.startsWith(".")))
    .map((name) => folder + name + (statOf(expandHome(folder + name))?.isDirectory() ? "/" : ""));
  return files.length > 0 ? files : bundledPrograms().filter((name) => name.startsWith(start));
}

function deskAt(keyboard: Keyboard): Omit<Desk, "isInteractive" | "readCommand" | "confirm"> {
  return {
    ...{ files: FILES, print, tell, report, reportThrown, clearScreen: screenClearer() },
    readAnswer: () => keyboard.readAnswer(),
    wasInterrupted: () => keyboard.wasInterrupted(),
    drawMap: (robot) => mapFor(STDOUT, robot, 1),
  };
}

/** `onInterrupt` is called for Ctrl-C between commands, when there is no typed line for it to clear. */
export function pipedDesk(onInterrupt: () => void): Desk {
  const keyboard = new PipedKeyboard(true);
  return {
    ...deskAt(keyboard),
    isInteractive: false,
    confirm: async () => true,
    async readCommand() {
      const reply = await keyboard.readLine();
      if (reply === INTERRUPT) onInterrupt();
      return reply;
    },
  };
}

export function terminalDesk(completer: NonNullable<Editing["completer"]>): Desk {
  const keyboard = new TerminalKeyboard();
  const history = loadHistory();
  return {
    ...deskAt(keyboard),
    isInteractive: true,
    async readCommand(draft) {
      freshLine();
      const [newest] = history;
      const reply = await keyboard.readLine({ prompt: PROMPT, draft, history, completer });
      if (typeof reply === "string" && reply.trim() !== "" && reply !== newest) addToHistory(reply);
      return reply;
    },
    async confirm(question) {
      const reply = await keyboard.readLine({ prompt: `${question} (y/N) ` });
      return keyboard.isClosed || (typeof reply === "string" && /^y(es)?$/i.test(reply.trim()));
    },
  };
}
