import type { SessionState } from "../../exports/session.js";
import { button, captioned, captureInPlayground, element, MODIFIER } from "../dom.js";

type Kind = SessionState["kind"];
type Commands = Readonly<Record<"run" | "runPaused" | "pause" | "resume" | "step" | "stop", () => void>>;

const STATE_NAMES: Readonly<Record<Kind, string>> = { idle: "", running: "Running", paused: "Paused" };

/** Commits a number that is being typed. A field reports its change only when it loses the focus. */
function finishNumber(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement) || field.type !== "number") return;
  field.blur();
  field.focus();
}

/** Adds Run, Pause, Step and Stop, with their keys. Returns the function that shows the run's state. */
export function createControls(parent: HTMLElement, commands: Commands): (kind: Kind) => void {
  let kind: Kind = "idle";
  const byState = (choices: Partial<Record<Kind, () => void>>) => (): void => choices[kind]?.();
  const pause = byState({ running: commands.pause, paused: commands.resume });
  const step = byState({ idle: commands.runPaused, running: commands.pause, paused: commands.step });
  const stop = byState({ running: commands.stop, paused: commands.stop });

  const pauseButton = button([], pause, { class: "shell-pause", title: "Pause or continue (F8)" });
  const stopButton = button(captioned("stop", "Stop"), stop, { title: "Stop (Shift+F8)" });
  const status = element("span", { class: "shell-state", role: "status" });
  parent.append(
    button(captioned("run", "Run"), commands.run, { class: "primary", title: `Run (${MODIFIER}+Enter)` }),
    pauseButton,
    button(captioned("step", "Step"), step, { title: "Run one statement (F10)" }),
    stopButton,
    status,
  );

  function commandFor({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): (() => void) | undefined {
    if (altKey) return undefined;
    if (ctrlKey || metaKey) return key === "Enter" ? commands.run : undefined;
    if (key === "F8") return shiftKey ? stop : pause;
    return key === "F10" && !shiftKey ? step : undefined;
  }

  // The keys are captured before the editor or the screen can take them.
  captureInPlayground("keydown", (event) => {
    const command = commandFor(event);
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    finishNumber();
    command();
  });

  function show(next: Kind): void {
    kind = next;
    pauseButton.replaceChildren(...(kind === "paused" ? captioned("resume", "Continue") : captioned("pause", "Pause")));
    // A button that is truly disabled would drop the focus.
    for (const each of [pauseButton, stopButton]) each.setAttribute("aria-disabled", String(kind === "idle"));
    status.textContent = STATE_NAMES[kind];
    status.dataset.state = kind;
  }
  show(kind);
  return show;
}
