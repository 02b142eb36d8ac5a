import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { MarkingProcess } from "../../src/cli/grading/marking-process.js";
import { EXECUTABLE, Folder } from "../support/command.js";

test("a marking process that stalls is given up, and the next program gets a new one", async () => {
  const exercise = { worlds: [], trails: 1, seed: 1, classic: false };
  const worker = new MarkingProcess({ exercise, maxSteps: Infinity }, 100);
  const mark = (text) => worker.mark({ student: "ada", name: "p.bas", text });
  // The worker starts a copy of the command that is running.
  const [, runner] = process.argv;
  process.argv[1] = EXECUTABLE;
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => {
    vi.useRealTimers();
    process.argv[1] = runner;
    worker.stop();
  });
  const marked = { marks: { outOf: 1, problem: undefined } };

  expect(await mark("TURN_OFF")).toMatchObject(marked);
  const stalled = mark("10 GOTO 10");
  vi.advanceTimersByTime(100_000);
  expect(await stalled).toEqual({ crash: "it took more than 100 seconds" });
  expect(await mark("TURN_OFF")).toMatchObject(marked);
});

/** The fields of a process's status after its name, or none once it has gone. */
function statusOf(pid) {
  try {
    return fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  } catch {
    return [];
  }
}

test.runIf(process.platform === "linux").each([
  ["SIGTERM", "--exercise trail"],
  ["SIGHUP", "--trails 1"],
  ["SIGKILL", "--trails 1"],
])("sending %s to grade %s also ends its busy judging process", async (signal, flags) => {
  const grade = new Folder({ "p.bas": "10 GOTO 10" }).start(`grade p.bas ${flags} --max-steps 100000000000`);
  const isRunning = (pid) => !["Z", undefined].includes(statusOf(pid)[0]);
  const [PARENT, USER_TICKS] = [1, 11];
  const judge = await vi.waitUntil(
    () => fs.readdirSync("/proc").find((pid) => Number(statusOf(pid)[PARENT]) === grade.pid),
    60_000,
  );
  onTestFinished(() => isRunning(judge) && process.kill(Number(judge), "SIGKILL"));
  await vi.waitUntil(() => statusOf(judge)[USER_TICKS] > 70, 60_000);
  grade.kill(signal);
  await vi.waitFor(() => expect([isRunning(judge), grade.signalCode]).toEqual([false, signal]), 20_000);
});
