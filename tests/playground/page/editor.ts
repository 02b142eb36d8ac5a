import fs from "node:fs";
import { expect, test } from "vitest";
import { describeInBrowser, expectAccessible, openPlayground, PHONE } from "../../support/playground.js";

async function openEditor(text, options = {}) {
  const { page } = await openPlayground({ args: "a.bas", files: { "a.bas": text }, ...options });
  const field = page.getByRole("textbox", { name: "Program", exact: true });
  await page.locator(".code-advice :is(p, button):not(:empty)").first().waitFor();
  await field.focus();
  const texts = (selector) => page.locator(`.code-editor ${selector}`).allTextContents();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  return {
    page,
    field,
    texts,
    press,
    type: (keys) => page.keyboard.type(keys),
    clear: () => press("ControlOrMeta+a", "Delete"),
    lines: () => texts(".cm-line"),
    advice: () => page.textContent(".code-advice"),
    /** The text of each line that has a dot beside it. */
    marked: () =>
      page.$$eval(".code-breakpoint", (dots) =>
        dots.map((dot) => {
          const { y } = dot.getBoundingClientRect();
          return [...document.querySelectorAll(".cm-line")].find((line) => line.getBoundingClientRect().bottom > y)
            .textContent;
        }),
      ),
  };
}

describeInBrowser("the playground's editor", () => {
  test("typed text is coloured, indented and completed", async () => {
    const { page, texts, press, type, clear, lines } = await openEditor('PRINT "hi"; 12 \' greet\n');
    expect(await texts(":is(.code-keyword, .code-string, .code-number, .code-comment)")).toEqual([
      "PRINT",
      '"hi"',
      "12",
      "' greet",
    ]);

    const nested = [
      "SUB GO(N)",
      "  FOR I = 1 TO N",
      "    IF I > 1 THEN",
      "      IF I = 2 THEN PRINT I",
      "    ELSE",
      "      LOOPS = 1",
      "    END IF",
      "  NEXT",
      "END SUB",
    ];
    const numbered = ["10 FOR I = 1 TO 2", "20 PRINT I", "30 NEXT"];
    for (const program of [nested, numbered]) {
      await clear();
      await type(program.map((line) => line.trim()).join("\n"));
      expect(await lines()).toEqual(program);
    }

    await clear();
    await type("PRINT AB");
    await page.getByRole("option", { name: /^ABS/ }).waitFor();
    await type("\nTURN_L");
    await page.getByRole("option", { name: /^TURN_LEFT/ }).waitFor();
    await press("Tab");
    expect(await lines()).toEqual(["PRINT AB", "TURN_LEFT"]);

    await press("Escape", "Tab");
    expect(await page.locator(".cm-content:focus").count()).toBe(0);
  });

  test("errors and words are explained, and definitions and text can be found", async () => {
    const program = 'GREET\nPRNT "a"\nPRNT "b"\nSUB GREET\n  PRINT 1\nEND SUB';
    const { page, texts, press, type, lines, advice } = await openEditor(program, { colorScheme: "dark" });
    expect(await texts(".cm-lintRange-error")).toEqual(["PRNT", "PRNT"]);
    await press("F2", "F2");
    expect(await advice()).toMatch(/^Error in line 3: .*PRINT/);
    await expectAccessible(page);
    await press("ControlOrMeta+.");
    await expect.poll(() => texts(".cm-lintRange-error")).toEqual(["PRNT"]);
    await page.locator(".cm-lintRange-error").hover();
    await page.click(".cm-diagnosticAction");
    await expect.poll(() => texts(".cm-lintRange-error")).toEqual([]);
    expect(await lines()).toEqual(program.replaceAll("PRNT", "PRINT").split("\n"));

    await page.locator(".code-keyword", { hasText: "SUB" }).first().hover();
    expect(await page.textContent(".code-help")).toContain("Defines a procedure");

    await press("ControlOrMeta+Home", "F12");
    expect(await texts(".cm-activeLine")).toEqual(["SUB GREET"]);

    await press("ControlOrMeta+f");
    await type("greet");
    await page.locator(".cm-search [name=replace]").first().pressSequentially("WAVE");
    await expectAccessible(page);
    await page.getByRole("button", { name: "replace all" }).click();
    expect((await lines()).filter((line) => line.includes("WAVE"))).toEqual(["WAVE", "SUB WAVE"]);
  });

  test("breakpoints and line ends survive edits, renumbering and Undo", async () => {
    const { page, field, texts, press, type, lines, marked } = await openEditor(
      "2 A=1\r\n3 PRINT A\r\n4 IF A=2 GOTO 3",
    );
    await page.locator(".code-breakpoints .cm-gutterElement").nth(1).click();
    await press("ControlOrMeta+End", "F9", "ControlOrMeta+Home", "Enter", "ArrowUp");
    await type("1 REM");
    await expect.poll(marked).toEqual(["3 PRINT A", "4 IF A=2 GOTO 3"]);
    await press("ArrowDown", "ArrowDown", "ControlOrMeta+Shift+k");
    await expect.poll(marked).toEqual(["4 IF A=2 GOTO 3"]);
    await press("ControlOrMeta+z");
    await expect.poll(marked).toEqual(["3 PRINT A", "4 IF A=2 GOTO 3"]);

    await page.getByRole("button", { name: "Tools" }).click();
    await page.getByRole("button", { name: "Renumber" }).click();
    await expect.poll(marked).toEqual(["30 PRINT A", "40 IF A=2 GOTO 30"]);
    expect(await texts(".cm-activeLine")).toEqual(["30 PRINT A"]);
    await field.press("ControlOrMeta+z");
    const program = ["1 REM", "2 A=1", "3 PRINT A", "4 IF A=2 GOTO 3"];
    expect(await lines()).toEqual(program);

    const [download] = await Promise.all([page.waitForEvent("download"), press("ControlOrMeta+s")]);
    expect(fs.readFileSync(await download.path(), "utf8")).toBe(program.join("\r\n"));

    await field.press("ControlOrMeta+Enter");
    await expect.poll(() => texts(".code-lit")).toEqual(["3 PRINT A"]);
    expect(await lines()).toEqual(program);
  });

  test("an underline and the advice bar name a menu instead of a flag", async () => {
    const { page, advice } = await openEditor("REM @dialect pittman\nPRINT 1\n20 END");
    expect(await advice()).toContain("Tools > Renumber adds them");
    await page.locator(".cm-lintRange, .cm-lintPoint").first().hover();
    expect(await page.textContent(".cm-diagnosticText")).toContain("Tools > Renumber adds them");
  });

  test("a fix can be applied by touch", async () => {
    const { page, lines } = await openEditor("10 PRNT 1", { viewport: PHONE, hasTouch: true });
    await page.getByRole("button", { name: "Change to PRINT" }).tap();
    expect(await lines()).toEqual(["10 PRINT 1"]);
  });

  test("a text that is too long to check is still coloured and indented, and the bar says so", async () => {
    const { page, press, type, texts, lines, advice } = await openEditor("A = A + 1\n".repeat(20_000));
    expect(await advice()).toContain("too long to check");
    expect(await page.getByText("No errors").count()).toBe(0);
    await press("ControlOrMeta+End");
    await type('DO\nPRINT "x"\nLOOP');
    await expect.poll(() => texts(".code-string")).toEqual(['"x"']);
    expect((await lines()).slice(-3)).toEqual(["DO", '  PRINT "x"', "LOOP"]);
  });
});
