import type { Scene, Task } from "../exports/robot.js";
import type { SessionProgram, SessionState } from "../exports/session.js";
import type { SessionClient } from "./worker/client.js";
import type { PageHost } from "./worker/protocol.js";

export type RunControls = Pick<SessionClient, "run" | "stop" | "proceed" | "unlinkErrors">;
type GoalReport = Parameters<PageHost["verdict"]>[0];

const PROGRAM_CHANGED = "The run has ended, because the program has changed.";

/**
 * Tracks the latest run. It always belongs to the open program and its world: when either changes, the run ends, and
 * whatever the worker still reports of it is dropped.
 */
export class Run {
  state: SessionState = { kind: "idle" };
  /** While the user steps, the variables and the highlighted line stay visible from one pause to the next. */
  isStepping = false;
  /** The scene is undefined until the run uses the robot. */
  scene: Scene | undefined;
  verdict: GoalReport | undefined;
  /** The run is at this line of the text, while it is paused or the robot acts. */
  line: number | undefined;
  /**
   * A run is `starting` until the worker first reports on it. It is `outdated` if the text has changed while it goes
   * on, and `abandoned` from when the worker is told to give it up until it has.
   */
  private phase: "starting" | "current" | "outdated" | "abandoned" = "current";
  private reason = "";
  /** An example is not judged on its world's goal, which is kept here to be drawn all the same. */
  private exampleGoal: Task["goal"] | undefined;

  constructor(
    private readonly session: RunControls,
    private readonly changed: () => void,
  ) {}

  /** The lines of an example are not the editor's, so none is shown, and typing does not end it. */
  get isExample(): boolean {
    return this.exampleGoal !== undefined;
  }

  start(program: SessionProgram, isPaused: boolean, isExample = false): void {
    const { task } = program;
    this.scene = this.verdict = this.line = undefined;
    this.exampleGoal = isExample ? (task?.goal ?? {}) : undefined;
    this.phase = "starting";
    this.isStepping = isPaused;
    this.session.run(isExample ? { ...program, task: task && { ...task, goal: {} } } : program, isPaused, isExample);
    this.changed();
  }

  proceed(how: "resume" | "step"): void {
    this.isStepping = how === "step";
    this.session.proceed(how);
  }

  /** Ends any run that is under way, with the reason on the screen, and forgets what it showed. */
  abandon(reason: string): void {
    if (this.state.kind !== "idle" || this.phase === "starting") {
      this.session.stop(reason);
      this.reason = reason;
      this.phase = "abandoned";
      this.state = { kind: "idle" };
    }
    this.isStepping = false;
    this.scene = this.verdict = this.line = undefined;
    this.changed();
  }

  /** Ends a run that shows its line. Any other, such as a game at an INPUT, may go on while the user types. */
  programChanged(): void {
    if (this.isExample) return;
    if (this.line !== undefined || this.isStepping) this.abandon(PROGRAM_CHANGED);
    else if (this.state.kind !== "idle" || this.phase === "starting") this.phase = "outdated";
    this.verdict = undefined;
  }

  receiveState(state: SessionState): void {
    if (state.kind === "idle") {
      if (this.phase === "outdated" || this.phase === "abandoned") this.session.unlinkErrors();
      this.phase = "current";
      this.isStepping = false;
      this.exampleGoal = undefined;
    } else if (this.phase === "starting") this.phase = "current";
    if (this.phase === "abandoned") {
      // The run was abandoned before the client knew that it had started, so it must be stopped again.
      this.session.stop(this.reason);
      return;
    }
    this.state = state;
    if (state.kind === "paused" && !this.isCurrent()) return;
    if (state.kind === "paused") this.line = state.inspection.place.line;
    else if (!this.isStepping) this.line = undefined;
    this.changed();
  }

  receiveScene(scene: Scene, line: number | undefined): void {
    if (!this.isCurrent()) return;
    this.scene = this.exampleGoal ? { ...scene, goal: this.exampleGoal } : scene;
    this.verdict = undefined;
    this.line = line ?? this.line;
    this.changed();
  }

  receiveVerdict(verdict: GoalReport): void {
    if (!this.isCurrent()) return;
    this.verdict = verdict;
    this.changed();
  }

  /** Tells whether the run may show a line or a scene. An outdated run may not, and is ended here. */
  private isCurrent(): boolean {
    if (this.phase === "outdated") this.abandon(PROGRAM_CHANGED);
    return this.phase !== "abandoned";
  }
}
