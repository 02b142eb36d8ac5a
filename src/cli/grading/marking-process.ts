// Both sides of the child process in which `grade` runs students' programs. It takes a process, because a full heap
// cannot be caught. The parent sends a marking scheme and then one submission at a time, and the child sends replies.

import type { ChildProcess } from "node:child_process";
import type { MarkingScheme, MarkingWorker, StudentResult, Submission } from "../../classroom/class.js";
import { exerciseOf, markClass, markSubmission } from "../../classroom/class.js";
import type { Exercise } from "../../classroom/exercise.js";
import type { Student } from "../../classroom/students.js";
import { LONGEST_TIMER_MS } from "../../text/limits.js";
import { withCommas } from "../../text/wording.js";
import { atEnd, explainThrown, reasonOf } from "../system/exit.js";
import { readProgram } from "./find-students.js";

/** The first argument with which the command starts itself as the child. The second is the parent's process id. */
export const MARKING_FLAG = "--mark-for-parent";
const PARENT_CHECK_INTERVAL_MS = 250;

type FinalReply = Awaited<ReturnType<MarkingWorker["mark"]>>;
type Reply = FinalReply | "still marking";

/** The parent's side. It starts the child when that is first needed, and again after a crash. */
export class MarkingProcess implements MarkingWorker {
  private child: ChildProcess | undefined;
  private listener: (reply: Reply) => void = () => undefined;

  /** A program is given up if the child sends nothing for `timeoutSeconds`. */
  constructor(
    private readonly scheme: MarkingScheme,
    private readonly timeoutSeconds: number,
  ) {}

  mark(submission: Submission): Promise<FinalReply> {
    return new Promise((resolve) => {
      const giveUp = (): void => this.crash(`it took more than ${withCommas(this.timeoutSeconds)} seconds`);
      const timer = setTimeout(giveUp, Math.min(this.timeoutSeconds * 1000, LONGEST_TIMER_MS));
      this.listener = (reply) => {
        if (reply === "still marking") timer.refresh();
        else {
          clearTimeout(timer);
          resolve(reply);
        }
      };
      this.child ??= this.start();
      this.child.send(submission, () => undefined);
    });
  }

  stop(): void {
    this.child?.kill();
    this.child = undefined;
  }

  private crash(why: string): void {
    this.stop();
    this.listener({ crash: why });
  }

  private start(): ChildProcess {
    const { fork } = process.getBuiltinModule("node:child_process");
    const child = fork(process.argv[1] ?? "", [MARKING_FLAG, String(process.pid)], {
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    atEnd(() => child.kill());
    const stderr: Buffer[] = [];
    child.stderr?.on("data", (chunk: Buffer) => stderr.push(chunk));
    // A child that has been replaced may still send events, which are ignored.
    child.on("message", (reply: Reply) => this.child === child && this.listener(reply));
    child.on("error", (thrown) => this.child === child && this.crash(`it could not be run: ${reasonOf(thrown)}`));
    child.on("close", (status, signal) => {
      if (this.child !== child) return;
      this.crash(
        stderr.join("").includes("out of memory") ? "it ran out of memory" : `it crashed (${signal ?? status})`,
      );
    });
    // A message that cannot be sent means that the process has gone, which "close" reports.
    child.send(this.scheme, () => undefined);
    return child;
  }
}

/** Each process takes time to start and memory to keep, so a small class gets fewer than there are cores. */
const MOST_PROCESSES = 4;
const STUDENTS_PER_PROCESS = 8;

/** Gives `onResult` the results of a class, in the order of its students. */
export async function gradeClass(
  students: readonly Student[],
  exercise: Exercise,
  scheme: MarkingScheme & { readonly maxSteps: number },
  onResult: (result: StudentResult) => void,
): Promise<void> {
  const cores = process.getBuiltinModule("node:os").availableParallelism();
  const length = Math.min(cores, MOST_PROCESSES, Math.ceil(students.length / STUDENTS_PER_PROCESS));
  // This is far longer than loading any program and running it once should take, so only a stall outlasts it.
  const timeoutSeconds = Math.ceil(120 + scheme.maxSteps / 2_000_000);
  const workers = Array.from({ length }, () => new MarkingProcess(scheme, timeoutSeconds));
  try {
    await markClass(students, exercise, scheme, { workers, read: readProgram, onResult });
  } finally {
    for (const worker of workers) worker.stop();
  }
}

/** Sends a reply to the parent, or ends this process if the parent is no longer listening. */
function send(reply: Reply): Promise<void> {
  return new Promise((resolve) => process.send?.(reply, (error: Error | null) => (error ? process.exit() : resolve())));
}

/**
 * Ends this process once `grade` has gone, even if that was killed with no chance to clean up. It takes a thread,
 * because a student's program may keep the main one busy for minutes.
 */
function endWithParent(): void {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const check = `process.ppid === ${Number(process.argv.at(-1))} || process.kill(process.pid, "SIGKILL")`;
  new Worker(`setInterval(() => ${check}, ${PARENT_CHECK_INTERVAL_MS})`, { eval: true }).unref();
}

/** Serves as the child, until the parent ends this process. */
export function markForParent(): void {
  endWithParent();
  process.once("message", (scheme: MarkingScheme) => {
    const unpacking = exerciseOf(scheme);
    process.on("message", (submission: Submission) =>
      unpacking
        .then((exercise) => markSubmission(submission, exercise, scheme, () => send("still marking")))
        .then(send, (thrown) => send({ crash: explainThrown(thrown) })),
    );
  });
}
