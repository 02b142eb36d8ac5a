import { expect, test } from "vitest";
import { describeInBrowser, expectAccessible, openPlayground, press } from "../support/playground.js";

describeInBrowser("Help in the page", () => {
  test("lists the dialect's words, finds one, and runs its example by keyboard on a small screen", async () => {
    const files = { "p.bas": "REM @dialect qbasic\nPRINT 1.5\n" };
    const { page } = await openPlayground({ args: "p.bas", files, viewport: { width: 360, height: 640 } });
    const help = page.locator("#shell-help");
    const names = () => help.locator("h2").allTextContents();
    expect(await names()).toEqual([]);

    await press(page, "Help");
    await help.getByText("Numbers", { exact: true }).click();
    expect(await names()).toEqual(expect.arrayContaining(["PRINT", "SIN", "MOVE"]));
    expect(await help.evaluate((panel) => panel.scrollWidth - panel.clientWidth)).toBe(0);
    await expectAccessible(page);

    const field = help.getByLabel("Find a word");
    await field.fill("<zebra>");
    expect(await help.getByRole("status").textContent()).toMatch(/^Nothing in the qbasic dialect matches/);
    await field.fill("square root");
    expect(await names()).toEqual(["SQR"]);
    await field.fill("left");
    expect((await names()).slice(0, 3)).toEqual(["LEFT$", "LEFT_IS_CLEAR", "TURN_LEFT"]);
    await expectAccessible(page);

    await field.fill("sqr");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.getByText("1.414214").first().waitFor();
    expect(await help.isHidden()).toBe(true);

    await press(page, "Help");
    await field.fill("next_to");
    await press(help, "Run example of NEXT_TO_A_BEEPER");
    await page.getByText(/^yes/).first().waitFor();
  });
});
