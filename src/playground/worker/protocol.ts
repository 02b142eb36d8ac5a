import type {
  CheckProgress,
  ExerciseCheck,
  Handout,
  MarkedSubmission,
  MarkingScheme,
  Marks,
  PackedExercise,
  Scene,
  Submission,
  Task,
} from "../../exports/robot.js";
import type { SessionState } from "../../exports/session.js";
import type { Draft } from "../teacher/drafts.js";
import type { GoalReport, PageData, TextFile, Work } from "../types.js";

export type ToWorker =
  /** This is the first message. The worker answers by asking for a command. */
  | { readonly kind: "start"; readonly data: PageData }
  | { readonly kind: "offer"; readonly work: Work; readonly task: Task | undefined }
  /** An example leaves the offered program to the prompt, and its errors have no place in the editor. */
  | { readonly kind: "run" | "example"; readonly work: Work; readonly task: Task | undefined; readonly paused: boolean }
  /** After `pause`, CONT at the prompt resumes the run too. */
  | { readonly kind: "stop" | "pause" | "resume" | "step" }
  | { readonly kind: "breakpoints"; readonly lines: readonly number[] }
  | { readonly kind: "pace"; readonly milliseconds: number }
  /** This replies to `ask`. The page has already echoed the line. */
  | { readonly kind: "line"; readonly text: string }
  /** These keys are for the program, as a terminal sends them. `repeat` says that one is being held down. */
  | { readonly kind: "key"; readonly data: string; readonly repeat: boolean }
  /** This acknowledges one `output` once it is on the screen. The program waits while too many are undrawn. */
  | { readonly kind: "drawn" };

/** A chunk is a part of the output. Lines end in "\n" alone, and the only escape codes are the session's own. */
export type OutputChunk =
  | { readonly kind: "text"; readonly text: string }
  /** A diagnostic goes on lines of its own. With a place, it starts with `file:line:column`, which should be a link. */
  | {
      readonly kind: "diagnostic";
      readonly text: string;
      readonly severity: "error" | "warning" | "note";
      readonly directives?: readonly string[] | undefined;
      readonly place: { readonly line: number; readonly column: number } | undefined;
    }
  /** Output between `isOn` true and false comes during a pause, and is taken off the screen when the run resumes. */
  | { readonly kind: "aside"; readonly isOn: boolean }
  | { readonly kind: "beep" };

export type FromWorker =
  | { readonly kind: "output"; readonly chunks: readonly OutputChunk[] }
  /** This asks for a line. The page shows its own prompt for a command, and an INPUT's prompt has come as output. */
  | {
      readonly kind: "ask";
      readonly what: "command" | "answer";
      readonly draft: string;
      readonly staysOnLine?: boolean | undefined;
    }
  /** The line that was asked for is no longer wanted, as when Run is pressed. The page erases its prompt. */
  | { readonly kind: "withdraw" }
  /** The program reads keys, until the next `ask`. */
  | { readonly kind: "keys" }
  | { readonly kind: "state"; readonly state: SessionState }
  | { readonly kind: "scene"; readonly scene: Scene; readonly line: number | undefined }
  | { readonly kind: "verdict"; readonly verdict: GoalReport }
  | { readonly kind: "edited"; readonly text: string }
  | { readonly kind: "opened"; readonly file: TextFile }
  | { readonly kind: "saved"; readonly name: string | undefined }
  | { readonly kind: "breakpoints"; readonly lines: readonly number[] };

export type ExerciseScheme = Omit<MarkingScheme, "exercise"> & { readonly exercise: PackedExercise };

/** A worker that is given one of these answers with any number of reports of progress, and then with its outcome. */
export type Job =
  | { readonly kind: "mark"; readonly work: Work; readonly exercise: PackedExercise }
  | { readonly kind: "submission"; readonly submission: Submission; readonly scheme: ExerciseScheme }
  | { readonly kind: "check"; readonly exercise: PackedExercise }
  | {
      readonly kind: "handout";
      readonly exercise: PackedExercise;
      readonly examples: readonly TextFile[];
      readonly files: Draft;
    };

export interface JobResults {
  mark: Marks;
  submission: MarkedSubmission;
  check: ExerciseCheck;
  handout: Handout;
}

export type JobReply =
  | { readonly progress: Partial<CheckProgress> }
  | { readonly result: JobResults[Job["kind"]] }
  | { readonly failure: string };
