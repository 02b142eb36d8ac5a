import {
  checkExercise,
  EMPTY_WORLD,
  type Marks,
  makeHandout,
  mark,
  markSubmission,
  type PackedExercise,
  Robot,
  robotExtension,
  unpackExercise,
} from "../../exports/robot.js";
import { createSession, type SessionProgram } from "../../exports/session.js";
import { check, formatDiagnostic, run } from "../../index.js";
import { picturesIn } from "../teacher/drafts.js";
import type { PageData, Work } from "../types.js";
import { inPageWords, reasonOf } from "../wording.js";
import type { FromWorker, Job, JobReply, JobResults, OutputChunk, ToWorker } from "./protocol.js";

const BELL = "\x07";
/** The program waits when the page has more than this many messages of output still to draw. */
const MOST_UNDRAWN = 1;

/** Gathers output into few messages, keeps them in order with the others, and counts those not yet drawn. */
class OutputBuffer {
  private readonly chunks: OutputChunk[] = [];
  private undrawn = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(private readonly post: (message: FromWorker) => void) {}

  /** Adds text. Any number of bells in one message ring once. */
  write(text: string): void {
    const { chunks } = this;
    if (text.includes(BELL) && chunks[0]?.kind !== "beep") chunks.unshift({ kind: "beep" });
    const shown = text.replaceAll(BELL, "");
    const last = chunks.at(-1);
    if (last?.kind === "text") chunks[chunks.length - 1] = { kind: "text", text: last.text + shown };
    else if (shown !== "") chunks.push({ kind: "text", text: shown });
  }

  add(chunk: OutputChunk): void {
    this.chunks.push(chunk);
  }

  send(message: FromWorker): void {
    this.postChunks();
    this.post(message);
  }

  /** Sends the buffered output. If the page is behind, it returns a promise that resolves when the page catches up. */
  flush(): Promise<void> | undefined {
    this.postChunks();
    return this.undrawn > MOST_UNDRAWN ? new Promise((resolve) => this.waiting.push(resolve)) : undefined;
  }

  drawn(): void {
    if (--this.undrawn <= MOST_UNDRAWN) for (const resolve of this.waiting.splice(0)) resolve();
  }

  private postChunks(): void {
    if (this.chunks.length === 0) return;
    this.post({ kind: "output", chunks: this.chunks.splice(0) });
    this.undrawn++;
  }
}

/** Starts a session that sends its messages through `post`, and returns the function that takes the page's messages. */
export function serveSession(data: PageData, post: (message: FromWorker) => void): (message: ToWorker) => void {
  const output = new OutputBuffer(post);
  /** Holds the names that the editor's text has had. A place in any other file does not become a link. */
  const names = new Set<string>();
  let offered: SessionProgram | undefined;
  const session = createSession(
    {
      write: (text) => output.write(text),
      flush: () => output.flush(),
      report(diagnostic) {
        const { severity, file, line, column, directives } = diagnostic;
        const place = names.has(file) ? { line, column } : undefined;
        output.add({ kind: "diagnostic", text: formatDiagnostic(diagnostic), severity, place, directives });
      },
      ask: ({ what, draft, staysOnLine }) => output.send({ kind: "ask", what, draft, staysOnLine }),
      withdraw: () => output.send({ kind: "withdraw" }),
      askForKeys: () => output.send({ kind: "keys" }),
      state: (state) => output.send({ kind: "state", state }),
      scene: (scene, line) => output.send({ kind: "scene", scene, line }),
      verdict: (verdict) => output.send({ kind: "verdict", verdict }),
      edited: (text) => output.send({ kind: "edited", text }),
      opened: (file) => output.send({ kind: "opened", file }),
      saved: (name) => output.send({ kind: "saved", name }),
      breakpointsMoved: (lines) => output.send({ kind: "breakpoints", lines }),
      aside: (isOn) => output.add({ kind: "aside", isOn }),
      reword: inPageWords,
    },
    { files: [...data.examples, ...data.worlds], guarded: true },
  );
  return (message) => {
    if ("work" in message) {
      const program = { ...message.work, task: message.task };
      if (message.kind !== "example") {
        names.add(program.name);
        offered = program;
      }
      if (message.kind !== "offer") void session.run(program, { paused: message.paused });
      if (message.kind !== "run" && offered) session.offer(offered);
    } else if (message.kind === "breakpoints") session.setBreakpoints(message.lines);
    else if (message.kind === "pace") session.setPace(message.milliseconds);
    else if (message.kind === "line") void session.enter(message.text);
    else if (message.kind === "key") session.press(message.data, { repeat: message.repeat });
    else if (message.kind === "drawn") output.drawn();
    else if (message.kind !== "start") void session[message.kind]();
  };
}

function markWork(work: Work, exercise: PackedExercise): Marks {
  const marks = mark(work, unpackExercise(exercise), { dialect: work.dialect });
  const tests = marks.tests.map((test) => ({ ...test, reason: test.reason && inPageWords(test.reason) }));
  // A warning, such as that of a FOR with no NEXT, often names the cause of the lost marks.
  const extensions = [robotExtension(new Robot(EMPTY_WORLD))];
  const diagnostics = check(work.text, { dialect: work.dialect, extensions });
  return { ...marks, tests, diagnostics, problem: marks.problem && inPageWords(marks.problem) };
}

const reply = (message: JobReply): void => postMessage(message);

async function resultOf(job: Job): Promise<JobResults[Job["kind"]]> {
  switch (job.kind) {
    case "mark":
      return markWork(job.work, job.exercise);
    case "submission": {
      const exercise = unpackExercise(job.scheme.exercise);
      return markSubmission(job.submission, exercise, job.scheme, async (done) => reply({ progress: { done } }));
    }
    case "handout":
      return makeHandout(job.exercise, job.examples, picturesIn(job.files));
    case "check":
      for (const checking = checkExercise(unpackExercise(job.exercise)); ; ) {
        const next = checking.next();
        if (next.done) return next.value;
        reply({ progress: next.value });
      }
  }
}

/** Makes this worker answer the page. It runs a session if its first message is `start`, and otherwise does jobs. */
export function listenToPage(): void {
  // The first run makes the parser and compiles the engine. This one does that while the page is still being built.
  void run('PRINT "A"');
  let handle: ((message: ToWorker) => void) | undefined;
  addEventListener("message", ({ data: message }: MessageEvent) => {
    if (message.kind === "start") handle = serveSession(message.data, (reply) => postMessage(reply));
    else if (handle) handle(message);
    else
      resultOf(message).then(
        (result) => reply({ result }),
        (thrown) => reply({ failure: reasonOf(thrown) }),
      );
  });
}
