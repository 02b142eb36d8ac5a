// The REPL for an embedder, such as the playground. `createSession` takes a `SessionHost`, whose callbacks receive
// output and events, and gives a `BasicSession`, whose methods send lines, keys and requests such as run and stop. An
// ordinary `Session` runs in a loop inside it. A request interrupts whatever that is waiting for, and is carried out
// before the next command is read.
//
// - host.ts declares the public types.
// - terminal.ts writes to the host, and queues its input.
// - editor-workspace.ts lets an editor's text be the program in memory.
// - hosted-runner.ts adds stopping, stepping, breakpoints on rows, and the robot's animation.

import { dialectNamed, notADialect } from "../../language/dialects.js";
import { drawMap } from "../../robot/drawing/text-map.js";
import { writeWorld } from "../../robot/formats/wld-writer.js";
import { type FileSource, readWorldFile } from "../../robot/formats/world-files.js";
import { Robot } from "../../robot/robot.js";
import { robotExtension } from "../../robot/words.js";
import { EMPTY_WORLD, type Task, WorldError } from "../../robot/world.js";
import { countCharacters } from "../../text/characters.js";
import { diagnose } from "../../text/diagnostic.js";
import { baseName, DEFAULT_NAME } from "../../text/source.js";
import { quoted } from "../../text/wording.js";
import { freshSeed } from "../../vm/devices/random.js";
import { INTERRUPT, type Reply } from "../../vm/drive.js";
import { vocabulariesWith } from "../../vm/vocabularies.js";
import { CommandFault, type Files, type OpenedFile, type ReplIO } from "../io.js";
import { UndoHistory } from "../program/undo.js";
import type { RunMode } from "../runner.js";
import { Session } from "../session.js";
import { EditorWorkspace } from "./editor-workspace.js";
import type { BasicSession, SessionHost, SessionOptions, SessionProgram } from "./host.js";
import { HostedRunner } from "./hosted-runner.js";
import { Display, InputQueue } from "./terminal.js";

const folderNameOf = (path: string): string | undefined => path.split(/[/\\]/).at(-2);

/** Gives read-only files that are found by name, with or without the extension. */
function bundledFiles(files: NonNullable<SessionOptions["files"]>): Files {
  const byName = new Map(files.map((file) => [baseName(file.name), file]));
  const source: FileSource = { read: (path) => byName.get(path)?.text, list: () => undefined };
  const find = (wanted: string, extension: string, noun: string): { name: string; text: string } => {
    const folder = folderNameOf(wanted);
    for (const name of [baseName(wanted) + extension, baseName(wanted)]) {
      const file = byName.get(name);
      // A file that was given in one folder is not taken for its namesake in another.
      if (file && (!folder || folder === (folderNameOf(file.name) ?? folder))) return { name, text: file.text };
    }
    throw new CommandFault(`there is no disk here, and no bundled ${noun} is called ${quoted(wanted)}`);
  };
  const readWorld = (wanted: string, seed: number = freshSeed()): Task => {
    const { name, text } = find(wanted, ".wld", "world");
    return readWorldFile(name, text, source).draw(seed);
  };
  return {
    read: (name) => ({ ...find(name, ".bas", "program"), path: undefined, isBundled: true, encoding: "utf-8" }),
    write() {
      throw new CommandFault("there is no disk here to save to");
    },
    exists: () => false,
    isSame: () => false,
    readWorld,
    readWorldOf({ value, line, at }, _, seed) {
      try {
        return readWorld(value, seed);
      } catch (thrown) {
        if (!(thrown instanceof CommandFault)) throw thrown;
        throw new WorldError(diagnose("error", "world", line, at, thrown.message));
      }
    },
  };
}

/** A request from the host, which is carried out between two commands. */
type Job = () => Promise<void>;

const MAP_SIZE = { columns: 80, rows: 24 };

const now = (): number => performance.now();

/** Gives a text that is equal for two copies of one task. */
const contentOf = (task: Task | undefined): string => (task ? writeWorld(task.world) + writeWorld(task.goal) : "");

/** Starts a REPL on the host's terminal. It keeps no process alive while it waits for a line. */
export function createSession(host: SessionHost, options: SessionOptions = {}): BasicSession {
  const { files = [], seed, guarded = false, extensions = [] } = options;
  const display = new Display(host);
  const input = new InputQueue(host);
  const robot = new Robot(EMPTY_WORLD);
  const vocabularyOf = vocabulariesWith([robotExtension(robot), ...extensions], extensions.length > 0);
  const workspace = new EditorWorkspace(vocabularyOf, undefined);
  workspace.isGuarded = guarded;
  const io: ReplIO = {
    files: bundledFiles(files),
    openInEditor: host.opened && openInHost,
    saveInEditor: host.saved?.bind(host),
    isInteractive: true,
    devices: { clearScreen: () => display.clear(), screen: () => display.screen, now, hasKeys: true },
    readCommand,
    readAnswer,
    readKey: (patience) => input.readKey(patience),
    sleep: (milliseconds, endsAtKey) => input.sleep(milliseconds, endsAtKey),
    wasInterrupted: () => input.wasInterrupted(),
    restore: () => display.screen.restore(),
    // Nothing needs confirming, since the host keeps the text and UNDO brings it back.
    confirm: async () => true,
    output: (text) => display.output(text),
    print: (text) => display.print(text),
    tell: (text) => display.tell(text),
    report: (diagnostics) => display.report(diagnostics),
    reportThrown: (thrown) => display.reportThrown(thrown),
    drawMap: () => drawMap(robot, MAP_SIZE),
  };
  const runner = new HostedRunner(io, workspace, robot, { seed }, host, input, display);
  const session = new Session(io, { seed }, { workspace, runner });
  let jobs: Job[] = [];
  /** Opens the program that was last offered, before the next line is taken. */
  let offered: Job | undefined;
  /** The text and task as the host last knew them, so that only changes are acted on. */
  let known = { text: "", task: "" };

  function openInHost({ name, text }: Pick<OpenedFile, "name" | "text">): void {
    workspace.open(name, text, undefined);
    workspace.history = new UndoHistory();
    known = { text, task: "" };
    runner.world = undefined;
    runner.forgetProgram();
    display.tell(`Opened ${text === "" ? "a new program" : name}. The other is kept as it was.\n`);
    host.opened?.({ name, text });
  }

  async function readAnswer(staysOnLine?: boolean): Promise<Reply> {
    workspace.followsAnswers = true;
    const reply = await input.readLine({ what: "answer", draft: "", words: [], ...(staysOnLine && { staysOnLine }) });
    if (reply !== INTERRUPT) display.column = staysOnLine ? display.column + countCharacters(reply ?? "") : 0;
    return reply;
  }

  async function readCommand(draft = ""): Promise<Reply> {
    if (workspace.text !== known.text) {
      known.text = workspace.text;
      host.edited?.(workspace.text);
    }
    for (let job = jobs.shift(); job; job = jobs.shift()) {
      input.isInterrupted = false;
      await job().catch(io.reportThrown);
    }
    input.isInterrupted = false;
    display.freshLine();
    host.state?.(runner.state);
    const reply = await input.readLine({ what: "command", draft, words: session.words });
    input.isInterrupted = false;
    if (reply === INTERRUPT) return reply;
    if (/^\s*[^\d\s]/.test(reply ?? "")) workspace.followsAnswers = false;
    const open = offered;
    offered = undefined;
    await open?.().catch(io.reportThrown);
    return reply;
  }

  /** Checks a program at once, and gives the function that will put it in memory. */
  function opener({ name = DEFAULT_NAME, text, dialect: dialectName, task }: SessionProgram): () => void {
    const dialect = dialectName === undefined ? undefined : dialectNamed(dialectName);
    if (dialectName !== undefined && !dialect) throw new RangeError(notADialect(dialectName));
    return () => {
      const oldTask = known.task;
      workspace.open(name, text, dialect);
      known = { text, task: contentOf(task) };
      if (known.task === oldTask) return;
      runner.world = task;
      if (!runner.canContinue) runner.resetRobot();
    };
  }

  function pause(): Promise<void> {
    input.interrupt();
    return input.whenIdle();
  }

  /** Ends the run that is under way, and drops any earlier request. */
  function stopAndThen(job: Job): Promise<void> {
    jobs = [job];
    runner.isStopping = true;
    return pause();
  }

  function continuePaused(mode: RunMode): Promise<void> {
    if (runner.isExecuting) return input.whenIdle();
    jobs.push(async () => runner.pausedMachine && runner.resume(mode));
    return pause();
  }

  // No callback may run before this function has returned.
  queueMicrotask(async () => {
    for (;;) {
      await session.run();
      session.isOver = false;
      display.tell("There is nowhere to leave to: this prompt stays open.\n");
    }
  });

  return {
    enter(line) {
      input.addLine(line);
      return input.whenIdle();
    },
    press(keys, { repeat = false } = {}) {
      if (runner.isExecuting && (!repeat || input.keys.isEmpty)) input.addKeys(keys);
    },
    offer(program) {
      const open = opener(program);
      offered = async () => open();
    },
    run(program, { paused = false } = {}) {
      const open = opener(program);
      offered = undefined;
      return stopAndThen(async () => {
        runner.clear();
        workspace.followsAnswers = false;
        open();
        runner.world = program.task;
        display.freshLine();
        await runner.start(undefined, paused ? "hold" : "run");
      });
    },
    stop: () => stopAndThen(async () => runner.abandonRun()),
    pause,
    resume: () => continuePaused("run"),
    step: () => continuePaused("statement"),
    setBreakpoints: (lines) => runner.setRows(lines),
    setPace(milliseconds) {
      runner.pace = milliseconds;
    },
  };
}
