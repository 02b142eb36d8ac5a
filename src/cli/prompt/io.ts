// The command's side of the REPL: the `ReplIO` for a terminal, which has line editing, pasting and questions, and the
// one for a pipe, which has none. files.ts gives both the disk, and keeps the history of typed lines. unsaved-work.ts
// keeps the program if the process is ended, and offers it at the next start.

import { type ReplIO, yesOrNo } from "../../repl/io.js";
import { printable } from "../../text/characters.js";
import { INTERRUPT, type Reply } from "../../vm/drive.js";
import { mapFor } from "../robot/robot-outputs.js";
import { endBy } from "../system/exit.js";
import { freshLine, print, report, reportThrown, show, tell } from "../system/output.js";
import { STDOUT } from "../system/streams.js";
import { DEVICES } from "../terminal/devices.js";
import { Interrupts } from "../terminal/interrupts.js";
import { type Input, inputOfRun, PipedInput } from "../terminal/standard-input.js";
import { type Editing, HISTORY_SIZE, TerminalInput } from "../terminal/terminal-input.js";
import { addToHistory, FILES, loadHistory } from "./files.js";

const PROMPT = "> ";

function commonIO(input: Input): Omit<ReplIO, "isInteractive" | "readCommand" | "confirm"> {
  return {
    ...{ files: FILES, output: print, print: show, tell, report, reportThrown, devices: DEVICES },
    ...inputOfRun(input.interrupts, true, input),
    drawMap: (robot) => mapFor(STDOUT, robot, 1),
  };
}

/** `onInterrupt` is called for Ctrl-C between commands, when there is no typed line for it to clear. */
export function pipedIO(onInterrupt: () => void): ReplIO {
  const input = new PipedInput(new Interrupts(), true);
  return {
    ...commonIO(input),
    isInteractive: false,
    confirm: async () => true,
    async readCommand() {
      const reply = await input.readLine();
      if (reply === INTERRUPT) onInterrupt();
      return reply;
    },
  };
}

export interface TerminalIO extends ReplIO {
  /** Asks a question that can be put off. A reply other than yes or no is left for the prompt. */
  ask(question: string): Promise<boolean | undefined>;
}

export function terminalIO(completer: NonNullable<Editing["completer"]>): TerminalIO {
  const input = new TerminalInput(new Interrupts());
  const history = loadHistory();
  /** Ends the process if the terminal has closed, because its SIGHUP may come late or never. */
  const readLine = async (editing: Editing): Promise<Reply> => {
    const reply = await input.readLine(editing);
    if (input.isClosed && reply === undefined) endBy("SIGHUP");
    return reply;
  };
  const isNews = (line: string, newest: string | undefined): boolean => line.trim() !== "" && line !== newest;
  return {
    ...commonIO(input),
    isInteractive: true,
    paste: {
      takeRest: () => input.keys.takeLines(),
      retype: (text) => input.keys.putBack(text),
      showAnswer: (line) => print(`${printable(line)}\n`),
      showCommand(line) {
        freshLine();
        print(`${PROMPT}${printable(line)}\n`);
        if (!isNews(line, history[0])) return;
        addToHistory(line);
        if (history.unshift(line) > HISTORY_SIZE) history.pop();
      },
    },
    async readCommand(draft) {
      freshLine();
      const [newest] = history;
      const reply = await readLine({ prompt: PROMPT, draft, history, completer });
      if (typeof reply !== "string") return reply;
      if (isNews(reply, newest)) addToHistory(reply);
      await input.awaitPaste();
      return reply;
    },
    async confirm(question) {
      const reply = await readLine({ prompt: `${question} (y/N) ` });
      return typeof reply === "string" && yesOrNo(reply) === true;
    },
    async ask(question) {
      const reply = await readLine({ prompt: `${question} ` });
      if (typeof reply !== "string" || reply.trim() === "") return undefined;
      const answer = yesOrNo(reply);
      if (answer === undefined) input.keys.putBack(`${reply}\r`);
      return answer;
    },
  };
}
