import type { SessionState } from "../../exports/session.js";
import { acceptKeys, button, captioned, element, MODIFIER } from "../dom.js";
import type { Run } from "../run.js";
import type { SessionClient } from "../worker/client.js";

type Kind = SessionState["kind"];

const STATE_NAMES: Readonly<Record<Kind, string>> = { idle: "", running: "Running", paused: "Paused" };

/** Commits a number that is being typed. A field reports its change only when it loses the focus. */
function finishNumber(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement) || field.type !== "number") return;
  field.blur();
  field.focus();
}

/** Adds Run, Pause, Step and Stop, with their keys. Returns the function that shows the run's state. */
export function createControls(
  parent: HTMLElement,
  run: Run,
  session: SessionClient,
  start: (isPaused: boolean) => void,
): (kind: Kind) => void {
  const byState = (choices: Partial<Record<Kind, () => void>>) => (): void => choices[run.state.kind]?.();
  const pause = byState({ running: () => session.pause(), paused: () => run.proceed("resume") });
  const step = byState({ idle: () => start(true), running: pause, paused: () => run.proceed("step") });
  const stop = (): void => session.stop();
  const begin = (): void => start(false);

  const pauseButton = button([], pause, { class: "shell-pause", title: "Pause or continue (F8)" });
  const stopButton = button(captioned("stop", "Stop"), stop, { title: "Stop (Shift+F8)" });
  const status = element("span", { class: "shell-state", role: "status" });
  parent.append(
    button(captioned("run", "Run"), begin, { class: "primary", title: `Run (${MODIFIER}+Enter)` }),
    pauseButton,
    button(captioned("step", "Step"), step, { title: "Run one statement (F10)" }),
    stopButton,
    status,
  );

  function commandFor({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): (() => void) | undefined {
    if (altKey) return undefined;
    if (ctrlKey || metaKey) return key === "Enter" ? begin : undefined;
    if (key === "F8") return shiftKey ? stop : pause;
    return key === "F10" && !shiftKey ? step : undefined;
  }

  acceptKeys((event) => {
    const command = commandFor(event);
    if (command) finishNumber();
    return command;
  });

  return (kind) => {
    pauseButton.replaceChildren(...(kind === "paused" ? captioned("resume", "Continue") : captioned("pause", "Pause")));
    // A button that is truly disabled would drop the focus.
    for (const each of [pauseButton, stopButton]) each.setAttribute("aria-disabled", String(kind === "idle"));
    status.textContent = STATE_NAMES[kind];
    status.className = `shell-state ${kind === "paused" ? "warning" : "good"}`;
  };
}
