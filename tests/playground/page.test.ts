// These tests use the real page. The parts are imported here, and are not test files of their own, so that they share
// one browser.
import { expect, test } from "vitest";
import { describeInBrowser, openPlayground } from "../support/playground.js";
import "./page/course.js";
import "./page/editor.js";
import "./page/robot.js";
import "./page/screen.js";
import "./page/shell.js";
import "./page/storage.js";
import "./page/teacher.js";

describeInBrowser("in a browser", () => {
  test.each([false, true])("a program's text stays text (served: %s)", async (served) => {
    const text = "REM </script><!-- <script> $& $' \u2028 <!-- data -->\n";
    const { page } = await openPlayground({ args: "p.bas", files: { "p.bas": text }, served });
    expect(JSON.parse(await page.textContent("#data")).work.text).toBe(text);
  });
});
