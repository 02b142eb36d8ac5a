// The screen and the clock that a program gets from this process.

import { AnsiScreen, CLEAR_SCREEN } from "../../vm/devices/ansi.js";
import type { Host, Screen } from "../../vm/runtime.js";
import { atEnd } from "../system/exit.js";
import { obeysEscapes, print, sizeOf, startOpenLineAt } from "../system/output.js";
import { STDOUT, write } from "../system/streams.js";

let used: AnsiScreen | undefined;

/** Gives the screen, or undefined if the output goes to a pipe, a file or a dumb terminal. */
function screen(): Screen | undefined {
  if (used || !obeysEscapes(STDOUT)) return used;
  used = new AnsiScreen({
    hasColours: !process.env.NO_COLOR,
    write: (codes) => write(STDOUT, codes),
    size: () => sizeOf(STDOUT),
    movedTo: startOpenLineAt,
  });
  atEnd(restoreScreen);
  return used;
}

/** Gives the terminal back its own colours and its cursor. */
export const restoreScreen = (): void => used?.restore();

export const revealCursor = (): void => used?.showCursor(true);

/** Clears the screen, and gives whether there was one to clear. */
function clearScreen(): boolean {
  if (obeysEscapes(STDOUT)) print(CLEAR_SCREEN);
  return obeysEscapes(STDOUT);
}

/** This avoids `performance`, whose first use would add 3 ms to every start. */
const now = (): number => process.uptime() * 1000;

/** What this process offers a program, under `run` and at the prompt alike. */
export const DEVICES = { clearScreen, screen, now, hasKeys: true } satisfies Partial<Host>;
