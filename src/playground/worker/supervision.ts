import type { CheckProgress } from "../../exports/robot.js";
import type { FromWorker, Job, JobReply, JobResults, ToWorker } from "./protocol.js";

export type NewWorker = () => Worker;

/** The page says this when a worker cannot be made, or fails before its first reply. */
export const WORKERS_BLOCKED =
  "Programs cannot run here, because this browser or site blocks Web Workers. You can still edit and download. " +
  "To run them, open the page in a tab of its own, or in another browser.";

/** Returns a function that gives a new worker of the page's own `script`. The first loads while the page is built. */
export function workersOf(script: string): NewWorker {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const ready: Worker[] = [];
  try {
    ready.push(Object.assign(new Worker(address), { onerror: () => ready.pop() }));
  } catch {
    // The next attempt fails too, and is reported.
  }
  return () => {
    try {
      return ready.pop() ?? new Worker(address);
    } catch (cause) {
      throw new Error(WORKERS_BLOCKED, { cause });
    }
  };
}

/** A healthy worker reads its messages many times a second, but a slow computer can delay it for seconds. */
const DEADLINE_MS = 8000;

/** Watches a worker for a crash or a missed deadline. After either, it is terminated and sends nothing more. */
export class WatchedWorker {
  hasReplied = false;
  private deadline: number | undefined;

  constructor(
    private readonly worker: Worker,
    receive: (message: FromWorker) => void,
    private readonly failed: (reason: string) => void,
  ) {
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      this.hasReplied = true;
      if (data.kind === "state" && data.state.kind !== "running") this.clearDeadline();
      receive(data);
    };
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.end(`The computer broke down${event.message ? ` (${event.message})` : ""}`);
    };
  }

  send(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  /** Sends a message after which the run must stop before the deadline. */
  sendWithDeadline(message: ToWorker): void {
    this.send(message);
    // A worker that has not replied yet may only be slow to start.
    if (this.hasReplied) this.deadline ??= window.setTimeout(() => this.end("The program did not answer"), DEADLINE_MS);
  }

  private clearDeadline(): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
  }

  private end(reason: string): void {
    this.clearDeadline();
    this.worker.onmessage = null;
    this.worker.onerror = null;
    this.worker.terminate();
    this.failed(reason);
  }
}

/** This is far longer than loading any program and running it once should take, so only a stall outlasts it. */
const STALL_SECONDS = 120;

/** One job has failed or stalled. Other jobs can still be done. */
export class JobFailure extends Error {}

type OnProgress = (progress: Partial<CheckProgress>) => void;

/** Does one job at a time in a worker, so that the page stays responsive. A job is rejected if the signal is aborted. */
export class JobWorker {
  private worker: Worker | undefined;

  constructor(
    private readonly newWorker: NewWorker,
    private readonly signal: AbortSignal,
  ) {}

  async do<Given extends Job>(job: Given, onProgress?: OnProgress): Promise<JobResults[Given["kind"]]> {
    const { signal } = this;
    signal.throwIfAborted();
    this.worker ??= this.newWorker();
    const { worker } = this;
    const finished = new AbortController();
    let deadline: number | undefined;
    try {
      return await new Promise((resolve, reject) => {
        const giveUp = (): void => reject(new JobFailure(`it took more than ${STALL_SECONDS} seconds`));
        // The user can cancel any other job, but one student must not hold up a whole class.
        function renewDeadline(): void {
          clearTimeout(deadline);
          if (job.kind === "submission") deadline = window.setTimeout(giveUp, STALL_SECONDS * 1000);
        }
        signal.addEventListener("abort", () => reject(signal.reason), { signal: finished.signal });
        worker.onerror = ({ message }) => reject(new Error(message || WORKERS_BLOCKED));
        worker.onmessage = ({ data }: MessageEvent<JobReply>) => {
          if ("result" in data) return resolve(data.result as JobResults[Given["kind"]]);
          if ("failure" in data) return reject(new JobFailure(data.failure));
          renewDeadline();
          onProgress?.(data.progress);
        };
        renewDeadline();
        worker.postMessage(job);
      });
    } catch (thrown) {
      this.stop();
      throw thrown;
    } finally {
      clearTimeout(deadline);
      finished.abort();
    }
  }

  stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}

/** Does one job in a worker of its own. */
export function inWorker<Given extends Job>(
  newWorker: NewWorker,
  job: Given,
  signal: AbortSignal,
  onProgress?: OnProgress,
): Promise<JobResults[Given["kind"]]> {
  const worker = new JobWorker(newWorker, signal);
  return worker.do(job, onProgress).finally(() => worker.stop());
}
