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

/** Gives read-only files that are found by name, with or without the extension. */
function bundledFiles(files: NonNullable<SessionOptions["files"]>): Files {
  const texts = new Map(files.map(({ name, text }) => [baseName(name), text]));
  const source: FileSource = { read: (path) => texts.get(path), list: () => undefined };
  const find = (wanted: string, extension: string, noun: string): { name: string; text: string } => {
    for (const name of [baseName(wanted) + extension, baseName(wanted)]) {
      const text = texts.get(name);
      if (text !== undefined) return { name, text };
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
type Job = () => void | Promise<void>;

const MAP_SIZE = { columns: 80, rows: 24 };

/** Gives a text that is equal for two copies of one task. */
const contentOf = (task: Task | undefined): string => (task ? writeWorld(task.world) + writeWorld(task.goal) : "");

/** Connects a `Session` to a host. */
class HostedSession implements BasicSession {
  private readonly display: Display;
  private readonly input: InputQueue;
  private readonly workspace: EditorWorkspace;
  private readonly runner: HostedRunner;
  private readonly session: Session;
  private jobs: Job[] = [];
  private offered: (() => void) | undefined;
  /** The text and task as the host last knew them, so that only changes are acted on. */
  private known = { text: "", task: "" };

  constructor(
    private readonly host: SessionHost,
    { files = [], seed, guarded = false, extensions = [] }: SessionOptions,
  ) {
    this.display = new Display(host);
    this.input = new InputQueue(host);
    const io = this.createIO(bundledFiles(files));
    const robot = new Robot(EMPTY_WORLD);
    const vocabularyOf = vocabulariesWith([robotExtension(robot), ...extensions], extensions.length > 0);
    this.workspace = new EditorWorkspace(vocabularyOf, undefined);
    this.workspace.isGuarded = guarded;
    this.runner = new HostedRunner(io, this.workspace, robot, { seed }, host, this.input, this.display);
    this.session = new Session(io, { seed }, { workspace: this.workspace, runner: this.runner });
    // No callback may run before `createSession` has returned.
    queueMicrotask(() => this.serve());
  }

  private createIO(files: Files): ReplIO {
    const { host, display, input } = this;
    return {
      files,
      openInEditor: host.opened && ((file) => this.openInHost(file)),
      saveInEditor: host.saved?.bind(host),
      isInteractive: true,
      devices: {
        clearScreen: () => display.clear(),
        screen: () => display.screen,
        now: () => performance.now(),
        hasKeys: true,
      },
      readCommand: (draft) => this.readCommand(draft),
      readAnswer: async (staysOnLine) => {
        this.workspace.followsAnswers = true;
        const request = { what: "answer", draft: "", words: [] } as const;
        const reply = await input.readLine(staysOnLine ? { ...request, staysOnLine } : request);
        if (reply !== INTERRUPT) display.column = staysOnLine ? display.column + countCharacters(reply ?? "") : 0;
        return reply;
      },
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
      drawMap: (robot) => drawMap(robot, MAP_SIZE),
    };
  }

  private openInHost({ name, text }: Pick<OpenedFile, "name" | "text">): void {
    this.workspace.open(name, text, undefined);
    this.workspace.history = new UndoHistory();
    this.known = { text, task: "" };
    this.runner.world = undefined;
    this.runner.forgetProgram();
    this.display.tell(`Opened ${text === "" ? "a new program" : name}. The other is kept as it was.\n`);
    this.host.opened?.({ name, text });
  }

  private async serve(): Promise<never> {
    for (;;) {
      await this.session.run();
      this.session.isOver = false;
      this.display.tell("There is nowhere to leave to: this prompt stays open.\n");
    }
  }

  private async readCommand(draft = ""): Promise<Reply> {
    const { host, input, display, workspace } = this;
    if (workspace.text !== this.known.text) {
      this.known.text = workspace.text;
      host.edited?.(workspace.text);
    }
    for (let job = this.jobs.shift(); job; job = this.jobs.shift()) {
      input.isInterrupted = false;
      await this.attempt(job);
    }
    input.isInterrupted = false;
    display.freshLine();
    host.state?.(this.runner.state);
    const reply = await input.readLine({ what: "command", draft, words: this.session.words });
    input.isInterrupted = false;
    if (typeof reply === "string" && /^\s*[^\d\s]/.test(reply)) workspace.followsAnswers = false;
    const { offered } = this;
    if (reply === INTERRUPT || !offered) return reply;
    this.offered = undefined;
    await this.attempt(offered);
    return reply;
  }

  private async attempt(job: Job): Promise<void> {
    try {
      await job();
    } catch (thrown) {
      this.display.reportThrown(thrown);
    }
  }

  /** Ends the run that is under way, and drops any earlier request. */
  private stopAndThen(job: Job): Promise<void> {
    this.jobs = [job];
    this.runner.isStopping = true;
    return this.pause();
  }

  enter(line: string): Promise<void> {
    this.input.addLine(line);
    return this.input.whenIdle();
  }

  press(keys: string, { repeat = false } = {}): void {
    if (this.runner.isExecuting && (!repeat || this.input.keys.isEmpty)) this.input.addKeys(keys);
  }

  offer({ name = DEFAULT_NAME, text, dialect: dialectName, task }: SessionProgram): void {
    const dialect = dialectName === undefined ? undefined : dialectNamed(dialectName);
    if (dialectName !== undefined && !dialect) throw new RangeError(notADialect(dialectName));
    this.offered = () => {
      const { runner, known } = this;
      this.workspace.open(name, text, dialect);
      this.known = { text, task: contentOf(task) };
      if (this.known.task === known.task) return;
      runner.world = task;
      if (!runner.canContinue) runner.resetRobot();
    };
  }

  run(program: SessionProgram, { paused = false } = {}): Promise<void> {
    const { runner } = this;
    this.offer(program);
    const open = this.offered;
    this.offered = undefined;
    return this.stopAndThen(() => {
      runner.clear();
      this.workspace.followsAnswers = false;
      open?.();
      runner.world = program.task;
      this.display.freshLine();
      return runner.start(undefined, paused ? "hold" : "run");
    });
  }

  stop(): Promise<void> {
    return this.stopAndThen(() => this.runner.abandonRun());
  }

  pause(): Promise<void> {
    this.input.interrupt();
    return this.input.whenIdle();
  }

  resume(): Promise<void> {
    return this.continuePaused("run");
  }

  step(): Promise<void> {
    return this.continuePaused("statement");
  }

  private continuePaused(mode: RunMode): Promise<void> {
    if (this.runner.isExecuting) return this.input.whenIdle();
    this.jobs.push(() => this.runner.pausedMachine && this.runner.resume(mode));
    return this.pause();
  }

  setBreakpoints(lines: readonly number[]): void {
    this.runner.setRows(lines);
  }

  setPace(milliseconds: number): void {
    this.runner.animator.pace = milliseconds;
  }
}

/** Starts a REPL on the host's terminal. It keeps no process alive while it waits for a line. */
export function createSession(host: SessionHost, options: SessionOptions = {}): BasicSession {
  return new HostedSession(host, options);
}
