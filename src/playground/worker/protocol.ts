// The page and a worker talk by calling each other's methods. Each message names a method and holds its arguments.

import type { BasicSession, SessionHost, SessionProgram } from "../../exports/session.js";
import type { Screen } from "../screen/screen.js";

export interface Call {
  readonly kind: string;
  readonly values: readonly unknown[];
}

type ArgumentsOf<Method> = Method extends (...values: infer Values) => unknown ? Values : never;

/** A function of this type sends a call to one of the target's methods. */
export type Caller<Target> = <Kind extends keyof Target & string>(
  kind: Kind,
  ...values: ArgumentsOf<Target[Kind]>
) => void;

export const perform = (target: object, { kind, values }: Call): unknown =>
  Reflect.apply(Reflect.get(target, kind), target, values);

/** The page calls these in a worker that runs programs. */
export interface WorkerSession extends BasicSession {
  /** An example leaves the offered program to the prompt, and its errors have no place in the editor. */
  runExample(program: SessionProgram): void;
  /** This acknowledges one `write` once it is on the screen. The program waits while too many are undrawn. */
  drawn(): void;
}

/** The worker hands these callbacks of the session's to the page as they are. */
export const FORWARDED = [
  ...["ask", "withdraw", "askForKeys", "aside"],
  ...["state", "scene", "verdict", "edited", "opened", "saved", "breakpointsMoved"],
] as const;

/** That worker calls these in the page. */
export type PageHost = Pick<Screen, "report"> & Required<Pick<SessionHost, "write" | (typeof FORWARDED)[number]>>;
