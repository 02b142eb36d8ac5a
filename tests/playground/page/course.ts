import { expect, test } from "vitest";
import { describeInBrowser, expectAccessible, openPlayground, press } from "../../support/playground.js";

const SMALL_PHONE = { width: 360, height: 640 };
const SIGN = 'PRINT "KEEP OUT"\nPRINT "This room belongs to Ada"';

const see = (scope, text) => scope.getByText(text).first().waitFor();
const textIn = (page) => expect.poll(() => page.locator(".cm-content").innerText());
const focusIn = (page) => expect.poll(() => page.evaluate(() => document.activeElement.textContent));
const placeIn = (page) => page.getByTitle("List the lessons");
const has = (page, name) => page.getByRole("button", { name, exact: true }).isVisible();

async function write(page, text) {
  await press(page, "Go to my program");
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
}

async function mark(page, score) {
  await press(page, "Mark my work");
  await see(page.locator(".shell-score"), score);
}

const week = (name, answer, street) => ({
  [`term/${name}/exercise.yaml`]: `title: Walk\ntask: task.md\nstarter: main.bas\nsolution: s.bas\ntests:\n  - name: t\n    world: w.wld\n    steps: [expect: ${answer}]\n`,
  [`term/${name}/task.md`]: "```basic\nMOVE\nPRINT 6 * 7\nPRINT 1 / 0\n```\n\n```\nonly shown\n```\n",
  [`term/${name}/main.bas`]: "REM @world w.wld\n",
  [`term/${name}/s.bas`]: "REM private",
  [`term/${name}/w.goal.wld`]: "robot = (1, 2)\n",
  [`term/${name}/w.wld`]: `avenues = 3\nstreets = 3\nrobot = (1, ${street}, 'E', 0)\n`,
});

describeInBrowser("a course", () => {
  test("a newcomer on a phone does the first lesson, and finds work and progress after a reload", async () => {
    const { page, openTab } = await openPlayground({ course: true, viewport: SMALL_PHONE });
    await see(placeIn(page), "Lesson 1/");
    await press(page, "Run this example");
    await see(page.getByRole("log"), "Hello!");
    await expectAccessible(page);
    await mark(page, "1 of 2 marks");
    await focusIn(page).toBe("Marks");
    expect([await has(page, "See a solution"), await has(page, "Go on")]).toEqual([false, false]);

    await write(page, "PRINT HELLO");
    await mark(page, "0 of 2 marks");
    await see(page.locator(".shell-marks"), /This may be why: HELLO is read but never set/);
    await press(page, "See a solution");
    await see(page.locator(".shell-example").last(), "room belongs to");
    await textIn(page).toBe("PRINT HELLO");
    await write(page, SIGN);
    await mark(page, "2 of 2 marks");
    await focusIn(page).toBe("Go on");
    await expectAccessible(page);
    await page.keyboard.press("Enter");
    await focusIn(page).toBe("Sums");
    await expect.poll(() => page.locator(".screen-log").textContent()).toBe("> ");
    await page.getByRole("button", { name: "Run this example" }).first().waitFor();

    await page.reload();
    await see(placeIn(page), "Lesson 2/");
    await placeIn(page).click();
    expect(await page.getByRole("dialog").getByRole("img", { name: "done" }).count()).toBe(1);
    await expectAccessible(page);
    await press(page, "Say something done");
    await press(page, "Free programming");
    await textIn(page).toContain("Press Run");
    await press(page, "Lessons");
    const other = await openTab();
    await see(placeIn(other), /Lesson 1\/\d+ ✓/);
    await press(page, "Start again");
    await press(page, "Code");
    await textIn(page).not.toContain("Ada");
    await press(page.locator(".shell-notice"), "Undo");
    await textIn(page).toBe(SIGN);
  });

  test("a teacher's exercises keep their work and worlds apart, and an example leaves the work alone", async () => {
    const files = { ...week("week10", "ten", 3), ...week("week2", "two", 2) };
    const { page } = await openPlayground({ args: "--exercise term --exercise term/week2", files, course: true });
    const log = page.getByRole("log");
    const robot = page.getByRole("region", { name: "Robot" });
    const two = 'PRINT "two"\nTURN_OFF';
    await see(placeIn(page), "Lesson 1/2");
    expect(await page.textContent("#data")).not.toMatch(/private|week|term\//);
    await write(page, two);
    await page.keyboard.press("F9");
    await press(page, "Run this example");
    await see(log, /42.*example:3/s);
    await see(robot, "(2, 2)");
    await see(robot, /Goal: .*\(1, 2\)/);
    expect(await log.getByRole("link").count()).toBe(0);
    const prompt = page.getByRole("region", { name: "Output" }).getByRole("textbox");
    await prompt.fill("LIST");
    await prompt.press("Enter");
    await see(log, "TURN_OFF");
    await mark(page, "1 of 1 mark");
    expect([await has(page, "See a solution"), await has(page, "Free programming")]).toEqual([false, false]);
    await expectAccessible(page);

    await press(page, "Go on");
    await textIn(page).not.toContain("two");
    await write(page, "TURN_OFF");
    await mark(page, "0 of 1 mark");
    await see(robot, "(1, 3)");
    expect(await robot.locator("optgroup:not([label=Bundled]) option").allTextContents()).toEqual(["w"]);
    await page.reload();
    await textIn(page).toBe("TURN_OFF");
    await press(page, "Previous lesson");
    await textIn(page).toBe(two);
    await see(placeIn(page), "Lesson 1/2 ✓");
  });
});
