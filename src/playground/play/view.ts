// The playing view shows one program to those who only want to play it: the screen, the robot's world if there is one,
// and three buttons. It is made for a frame in someone else's page, so it takes no focus until Start and uses no storage.

import { describeRobot, readTask, type Scene, type Task } from "../../exports/robot.js";
import { button, captioned, div, element } from "../dom.js";
import { Board } from "../robot/board.js";
import { tryReading } from "../storage/files.js";
import { isLink, readLink, writeLink } from "../storage/format.js";
import type { PageData, Work } from "../types.js";
import { reasonOf } from "../wording.js";
import type { SessionEvents } from "../worker/client.js";
import { SessionClient } from "../worker/client.js";
import type { NewWorker } from "../worker/supervision.js";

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

class PlayingView {
  private readonly board = new Board();
  private readonly robotLine = element("p", { id: "robot-words", hidden: true });
  private readonly screen = element("div", { class: "play-screen fill", "data-prompt": "none", hidden: true });
  private readonly status = element("p", { role: "status" });
  private readonly stopButton = button(captioned("stop", "Stop"), () => this.session.stop(), {
    "aria-disabled": "true",
  });
  private readonly session: SessionClient;
  private readonly task: Task | undefined;

  constructor(
    root: HTMLElement,
    private readonly work: Work,
    data: PageData,
    newWorker: NewWorker,
  ) {
    const { name, world } = work;
    const startButton = button(captioned("run", "Start"), () => this.start(), { class: "primary" });
    const editButton = button("Edit", () => openEditor(work), { title: "Open the code in the editor" });
    document.title = `${name} – Tiny BASIC`;
    root.append(
      div("play-bar row", startButton, this.stopButton, element("h1", { class: "fill" }, name), editButton),
      div("play-panes column fill", this.board.element, this.robotLine, this.screen),
      this.status,
    );
    root.addEventListener("keydown", (event) => this.keepArrowKey(event));
    this.say("Press Start to play.");
    const complain = (message: string): void => this.say(message, "error");
    this.task = world && tryReading(() => readTask(world), complain);
    startButton.disabled = world !== undefined && !this.task;
    this.showScene(undefined);
    const events: SessionEvents = {
      state: ({ kind }) => this.stopButton.setAttribute("aria-disabled", String(kind !== "running")),
      scene: (scene) => this.showScene(scene),
      verdict: ({ text, isGood }) => this.say(text, isGood ? "good" : "error"),
    };
    this.session = new SessionClient(this.screen, newWorker, data, events, complain);
    this.session.setPace(PACE);
  }

  private start(): void {
    this.say("");
    this.screen.hidden = false;
    this.showScene(undefined);
    // A tap on a button does not give a frame the focus in every browser.
    window.focus();
    this.session.run(this.work, this.task);
  }

  private say(text: string, tone?: "good" | "error"): void {
    this.status.textContent = text;
    this.status.className = tone ?? "";
  }

  /** Shows the run's scene, or else the world as it starts. With neither, the screen has all the room. */
  private showScene(ofRun: Scene | undefined): void {
    const scene = ofRun ?? (this.task && { start: this.task.world, goal: this.task.goal });
    this.board.element.hidden = !scene;
    if (!scene) return;
    this.board.show(scene, ofRun ? PACE : 0);
    this.robotLine.textContent = describeRobot((scene.outcome?.world ?? scene.start).robot);
  }

  /** An arrow key that comes just before a game reads keys, or just after it ends, would scroll the frame's host. */
  private keepArrowKey(event: KeyboardEvent): void {
    const isAnswering = event.target instanceof HTMLElement && event.target.dataset.wanted === "answer";
    if (event.key.startsWith("Arrow") && !event.altKey && !isAnswering && !this.screen.hidden) event.preventDefault();
  }
}

/** Shows the program of the link in the address, or else the page's. When the address changes, it closes and resolves. */
export async function openPlayingView(data: PageData, newWorker: NewWorker): Promise<void> {
  const left = new Promise((resolve) => window.addEventListener("hashchange", resolve, { once: true }));
  const root = document.body.appendChild(element("main", { class: "play column" }));
  let worker: Worker | undefined;
  try {
    const work = isLink(location.hash, "play") ? await readLink(location.hash) : data.work;
    if (work) new PlayingView(root, work, data, () => (worker = newWorker()));
  } catch (thrown) {
    const message = `Cannot open the link: ${reasonOf(thrown)}.`;
    root.append(element("p", { class: "error", role: "alert" }, message));
  }
  await left;
  worker?.terminate();
  root.remove();
}
