import type { PageData } from "./types.js";
import { prepareWorker } from "./worker/supervision.js";

/** A worker starts only while this thread is free. After such a pause, it loads its modules while the page does. */
const WORKER_START_MS = 20;

const pause = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Shows the playing view or the editor, whichever the page and its address ask for, now and when the address changes. */
async function openView(): Promise<void> {
  const [first, second] = [pause(WORKER_START_MS), pause(WORKER_START_MS + 1)];
  await first;
  const { isPlayingView, openPlayingView } = await import("./play/view.js");
  const data: PageData = JSON.parse(document.getElementById("data")?.textContent ?? "");
  while (isPlayingView(data)) await openPlayingView(data);
  // The editor cannot be closed, so the way back is a reload. The browser asks first if that would lose work.
  window.addEventListener("hashchange", () => isPlayingView(data) && location.reload());
  const { openPage } = await import("./page.js");
  // A worker that was not ready during the first pause gets another turn before the page is built.
  await second;
  await openPage(data);
}

// The page and its workers share this one script. Each loads only its own modules.
if (typeof document === "undefined") import("./worker/server.js").then(({ listenToPage }) => listenToPage());
// Popovers are the newest feature that the page needs. Without them, or if this script cannot be parsed, the message
// at the end of page.html stays in sight.
else if ("popover" in HTMLElement.prototype) {
  document.documentElement.classList.add("shell-supported");
  prepareWorker();
  void openView();
}
