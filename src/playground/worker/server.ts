import * as classroom from "../../exports/robot.js";
import { EMPTY_WORLD, type PackedExercise, Robot, robotExtension, unpackExercise } from "../../exports/robot.js";
import { createSession, type SessionProgram } from "../../exports/session.js";
import { check, formatDiagnostic, run } from "../../index.js";
import { type Draft, picturesIn } from "../teacher/drafts.js";
import type { PageData, TextFile, Work } from "../types.js";
import { inPageWords, reasonOf } from "../wording.js";
import { type Call, type Caller, FORWARDED, type PageHost, perform, type WorkerSession } from "./protocol.js";

/** The program waits when the page has more than this many messages of output still to draw. */
const MOST_UNDRAWN = 1;

/** Starts a session that calls the page through `post`, and returns the function that takes the page's calls. */
export function serveSession({ examples, worlds }: PageData, post: (call: Call) => void): (call: Call) => void {
  /** Holds the names that the editor's text has had. A place in any other file does not become a link. */
  const names = new Set<string | undefined>();
  const waiting: (() => void)[] = [];
  let offered: SessionProgram | undefined;
  let unsent = "";
  let undrawn = 0;

  /** Output is gathered into few messages, which keep their order among the others. */
  function sendOutput(): void {
    if (unsent === "") return;
    post({ kind: "write", values: [unsent] });
    unsent = "";
    undrawn++;
  }

  const send: Caller<PageHost> = (kind, ...values) => {
    sendOutput();
    post({ kind, values });
  };

  const session = createSession(
    {
      ...Object.fromEntries(FORWARDED.map((kind) => [kind, send.bind(undefined, kind)])),
      write(text) {
        unsent += text;
      },
      flush() {
        sendOutput();
        return undrawn > MOST_UNDRAWN ? new Promise((resolve) => waiting.push(resolve)) : undefined;
      },
      report: (found) =>
        send("report", formatDiagnostic(found), found.severity, names.has(found.file) ? found : undefined),
      reword: inPageWords,
    },
    { files: [...examples, ...worlds.map(({ name, text }) => ({ name: `worlds/${name}`, text }))], guarded: true },
  );

  const own: Pick<WorkerSession, "offer" | "runExample" | "drawn"> = {
    offer(program) {
      names.add(program.name);
      offered = program;
      session.offer(program);
    },
    runExample(program) {
      void session.run(program);
      if (offered) session.offer(offered);
    },
    drawn() {
      if (--undrawn <= MOST_UNDRAWN) for (const resolve of waiting.splice(0)) resolve();
    },
  };
  return (call) => perform(call.kind in own ? own : session, call);
}

/** A job answers with any number of reports of progress, and then with its outcome. */
export type JobReply = { progress: Partial<classroom.CheckProgress> } | { result: unknown } | { failure: string };

const reply = (message: JobReply): void => postMessage(message);

export const JOBS = {
  mark(work: Work, exercise: PackedExercise): classroom.Marks {
    const marks = classroom.mark(work, unpackExercise(exercise), { dialect: work.dialect });
    const tests = marks.tests.map((test) => ({ ...test, reason: test.reason && inPageWords(test.reason) }));
    // A warning, such as that of a FOR with no NEXT, often names the cause of the lost marks.
    const extensions = [robotExtension(new Robot(EMPTY_WORLD))];
    const diagnostics = check(work.text, { dialect: work.dialect, extensions });
    return { ...marks, tests, diagnostics, problem: marks.problem && inPageWords(marks.problem) };
  },
  markSubmission(submission: classroom.Submission, scheme: classroom.MarkingScheme & { exercise: PackedExercise }) {
    const onProgress = async (done: number): Promise<void> => reply({ progress: { done } });
    return classroom.markSubmission(submission, unpackExercise(scheme.exercise), scheme, onProgress);
  },
  makeHandout: (exercise: PackedExercise, examples: readonly TextFile[], files: Draft) =>
    classroom.makeHandout(exercise, examples, picturesIn(files)),
  check(exercise: PackedExercise): classroom.ExerciseCheck {
    for (const checking = classroom.checkExercise(unpackExercise(exercise)); ; ) {
      const next = checking.next();
      if (next.done) return next.value;
      reply({ progress: next.value });
    }
  },
};

async function doJob(call: Call): Promise<void> {
  try {
    reply({ result: await perform(JOBS, call) });
  } catch (thrown) {
    reply({ failure: reasonOf(thrown) });
  }
}

/** Makes this worker answer the page. It does jobs, unless it is sent the page's data, which starts a session. */
export function listenToPage(): void {
  // The first run makes the parser and compiles the engine. This one does that while the page is still being built.
  void run('PRINT "A"');
  let take: (call: Call) => void = doJob;
  addEventListener("message", ({ data }: MessageEvent<Call | PageData>) => {
    if ("kind" in data) take(data);
    else take = serveSession(data, (call) => postMessage(call));
  });
}
