// The playing view shows one program to those who only want to play it: the screen, the robot's world if there is one,
// and three buttons. It is made for a frame in someone else's page, so it takes no focus until Start and uses no storage.

import { readTask, type Scene } from "../../exports/robot.js";
import { button, captioned, div, element } from "../dom.js";
import { Board } from "../robot/board.js";
import { tryReading } from "../storage/files.js";
import { isLink, readLink, writeLink } from "../storage/format.js";
import type { PageData, Work } from "../types.js";
import { reasonOf } from "../wording.js";
import { SessionClient } from "../worker/client.js";

/** A page that was made for playing shows the editor at these addresses. The teacher's view returns to a bare `#`. */
const EDITOR_ADDRESS = /#(?:edit|program=|teacher|$)/;

/** Each action of the robot takes this many milliseconds. */
const PACE = 150;

export const isPlayingView = ({ play }: PageData): boolean =>
  isLink(location.hash, "play") || (play === true && !EDITOR_ADDRESS.test(location.href));

/** Goes to the editor's address. A frame is too small for the editor, so that opens in a tab if the frame allows it. */
async function openEditor(work: Work): Promise<void> {
  const hash = isLink(location.hash, "play") ? await writeLink(work) : "#edit";
  const canOpenTab = window !== window.top && !location.href.startsWith("about:");
  const address = location.href.split("#")[0] + hash;
  try {
    if (canOpenTab && window.open(address)) return;
  } catch {
    // Where a frame may open no tab, Firefox throws, and Chrome returns null.
  }
  // A sandboxed frame on file:// may not set `location`, even to change its fragment.
  history.pushState(null, "", address);
  window.dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Fills the root with the view, and returns the client that runs its program. */
function createView(root: HTMLElement, work: Work, data: PageData): SessionClient {
  const board = new Board();
  const screen = element("div", { class: "play-screen fill", hidden: true });
  const status = element("p", { role: "status" }, "Press Start to play.");
  const complain = (message: string): void => say(message, "error");
  const { name, world } = work;
  const task = world && tryReading(() => readTask(world), complain);
  const startButton = button(captioned("run", "Start"), start, { class: "primary", disabled: world && !task });
  const stopButton = button(captioned("stop", "Stop"), () => session.stop(), { "aria-disabled": "true" });
  const editButton = button("Edit", () => openEditor(work), { title: "Open the code in the editor" });
  const session: SessionClient = new SessionClient(screen, data, complain, {
    state: ({ kind }) => stopButton.setAttribute("aria-disabled", String(kind !== "running")),
    scene: showScene,
    verdict: ({ text, isGood }) => say(text, isGood ? "good" : "error"),
  });

  function start(): void {
    say("");
    screen.hidden = false;
    showScene();
    // A tap on a button does not give a frame the focus in every browser.
    window.focus();
    session.run({ ...work, task });
  }

  function say(text: string, tone = ""): void {
    status.textContent = text;
    status.className = tone;
  }

  /** Shows the run's scene, or else the world as it starts. With neither, the screen has all the room. */
  function showScene(ofRun?: Scene): void {
    const scene = ofRun ?? (task && { start: task.world, goal: task.goal });
    board.element.hidden = !scene;
    if (scene) board.show(scene, ofRun ? PACE : 0);
  }

  document.title = `${name} – Tiny BASIC`;
  const bar = div(
    "play-bar bar row",
    startButton,
    stopButton,
    element("h1", { class: "fill one-line" }, name),
    editButton,
  );
  const words = element("div", { id: "robot-words", hidden: true }, board.state);
  root.append(bar, div("play-panes column fill", board.element, words, screen), status);
  // An arrow key that comes just before a game reads keys, or just after it ends, would scroll the frame's host.
  root.addEventListener("keydown", (event) => {
    const isAnswering = event.target instanceof HTMLElement && event.target.dataset.wanted === "answer";
    if (event.key.startsWith("Arrow") && !event.altKey && !isAnswering && !screen.hidden) event.preventDefault();
  });
  showScene();
  session.set("setPace", PACE);
  return session;
}

/** Shows the program of the link in the address, or else the page's. When the address changes, it closes and resolves. */
export async function openPlayingView(data: PageData): Promise<void> {
  const left = new Promise((resolve) => window.addEventListener("hashchange", resolve, { once: true }));
  const root = document.body.appendChild(element("main", { class: "play column" }));
  let session: SessionClient | undefined;
  try {
    const work = isLink(location.hash, "play") ? await readLink(location.hash) : data.work;
    if (work) session = createView(root, work, data);
  } catch (thrown) {
    root.append(element("p", { class: "error", role: "alert" }, `Cannot open the link: ${reasonOf(thrown)}.`));
  }
  await left;
  session?.endWorker();
  root.remove();
}
