import type { CheckProgress } from "../../exports/robot.js";
import type { JOBS, JobReply } from "./server.js";

/** The page says this when a worker cannot be made, or fails before its first reply. */
export const WORKERS_BLOCKED =
  "Programs cannot run here, because this browser or site blocks Web Workers. You can still edit and download. " +
  "To run them, open the page in a tab of its own, or in another browser.";

let scriptAddress: string | undefined;
const ready: Worker[] = [];

/** Gives a worker that runs the page's own script, or throws if there can be none. */
export function newWorker(): Worker {
  const script = (): string => document.getElementById("script")?.textContent ?? "";
  scriptAddress ??= URL.createObjectURL(new Blob([script()], { type: "text/javascript" }));
  try {
    return ready.pop() ?? new Worker(scriptAddress);
  } catch (cause) {
    throw new Error(WORKERS_BLOCKED, { cause });
  }
}

/** Starts the first worker, which then loads while the page is built. */
export function prepareWorker(): void {
  try {
    ready.push(Object.assign(newWorker(), { onerror: () => ready.pop() }));
  } catch {
    // The next attempt fails too, and is reported.
  }
}

/** This is far longer than loading any program and running it once should take, so only a stall outlasts it. */
const STALL_SECONDS = 120;

/** One job has failed or stalled. Other jobs can still be done. */
export class JobFailure extends Error {}

type Jobs = typeof JOBS;
type ResultOf<Kind extends keyof Jobs> = Awaited<ReturnType<Jobs[Kind]>>;

/** Does one job at a time in a worker, so that the page stays responsive. A job is rejected if the signal is aborted. */
export class JobWorker {
  private worker: Worker | undefined;
  private deadline: number | undefined;
  private reject: ((thrown: unknown) => void) | undefined;

  constructor(
    private readonly signal: AbortSignal,
    private readonly onProgress?: (progress: Partial<CheckProgress>) => void,
  ) {
    signal.addEventListener("abort", () => this.stop(signal.reason));
  }

  do<Kind extends keyof Jobs>(kind: Kind, ...values: Parameters<Jobs[Kind]>): Promise<ResultOf<Kind>> {
    const giveUp = (): void => this.stop(new JobFailure(`it took more than ${STALL_SECONDS} seconds`));
    // The user can cancel any other job, but one student must not hold up a whole class.
    const startDeadline = (): void => {
      if (kind === "markSubmission") this.deadline = window.setTimeout(giveUp, STALL_SECONDS * 1000);
    };
    return new Promise((resolve, reject) => {
      this.signal.throwIfAborted();
      this.reject = reject;
      this.worker ??= newWorker();
      this.worker.onerror = ({ message }) => this.stop(new Error(message || WORKERS_BLOCKED));
      this.worker.onmessage = ({ data }: MessageEvent<JobReply>) => {
        clearTimeout(this.deadline);
        if ("result" in data) return resolve(data.result as ResultOf<Kind>);
        if ("failure" in data) return this.stop(new JobFailure(data.failure));
        startDeadline();
        this.onProgress?.(data.progress);
      };
      startDeadline();
      this.worker.postMessage({ kind, values });
    });
  }

  /** Does one job, and then ends the worker. */
  doOnly<Kind extends keyof Jobs>(kind: Kind, ...values: Parameters<Jobs[Kind]>): Promise<ResultOf<Kind>> {
    return this.do(kind, ...values).finally(() => this.stop());
  }

  /** Ends the worker. Any job that it has not finished is rejected with the reason. */
  stop(reason: unknown = new Error("the job was stopped")): void {
    clearTimeout(this.deadline);
    this.worker?.terminate();
    this.worker = undefined;
    this.reject?.(reason);
  }
}
