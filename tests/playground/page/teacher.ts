import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { describeInBrowser, expectAccessible, openPlayground, PHONE, press } from "../../support/playground.js";
import { bundled } from "../../support/project.js";

const YAML = `# A private remark
title: Halving
dialect: qbasic
task: task.md
starter: half.bas
solution: answer.bas
tests:
  - name: even
    marks: 2
    steps: [{ type: 8 }, { result: 4 }]
  - name: odd
    hint: Keep the fraction.
    steps: [{ type: 7 }, { result: 3.5 }]
  - name: private test
    hidden: true
    marks: 3
    world: private.wld
    steps: [{ type: 10 }, { result: 5 }]
  - name: polite
    bonus: true
    steps: [{ expect: please }]
`;
const RIGHT = 'INPUT "Number"; N\nPRINT N / 2\nIF N = 10 THEN TURN_OFF\n';
const EXERCISE = {
  "week/exercise.yaml": YAML,
  "week/task.md": "Print **half** of a number.\n\n![A half](half.svg)\n",
  "week/half.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
  "week/half.bas": "INPUT N\nPRINT N \\ 2\n",
  "week/answer.bas": `REM A private answer\n${RIGHT}`,
  "week/private.wld": "avenues = 17\nstreets = 13\nrobot = (1, 1, 'E', 0)\nwalls = []\nbeepers = {}\n",
  "week/class/ada/half.bas": "REM Handed in by a student\n",
};
const CLASS = {
  "Ada Okafor_4100_assignsubmission_file/half.bas": `REM Handed in <b>early</b>\n${RIGHT}`,
  "Bo Ng_4101_assignsubmission_file/mine.bas": "INPUT N\nPRINT INT(N / 2)\n",
  "Cy Roe_4102_assignsubmission_file/notes.docx": "",
};
const GRADEBOOK =
  "Identifier,Full name,Grade,Maximum grade\r\nParticipant 4100,Ada Okafor,,12.00\r\nParticipant 4101,Bo Ng,,12.00\r\n";

const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
const textsIn = (zip) =>
  Object.fromEntries(Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, strFromU8(bytes)]));
const stepOf = (page, number) => page.getByRole("region", { name: new RegExp(`^${number}\\.`) });
const exercisesIn = (page) => page.getByRole("combobox", { name: "Exercise", exact: true });
const stored = (page) => page.evaluate(() => JSON.stringify([{ ...localStorage }, { ...sessionStorage }]));

async function openView(options) {
  const opened = await openPlayground(options);
  await press(opened.page, "File");
  await press(opened.page, "Set or mark an exercise");
  return opened;
}

/** Drops a file or a folder from the disk, as a file manager does. */
async function drop(page, number, path) {
  const heading = stepOf(page, number).getByRole("heading");
  await heading.scrollIntoViewIfNeeded();
  const { x, y } = await heading.boundingBox();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: x + 5, y: y + 5, data });
}

async function downloadedBy(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return fs.readFileSync(await download.path());
}

const downloaded = (page, name) => downloadedBy(page, () => press(page, name));

describeInBrowser("the teacher's view", () => {
  test("Undo there leaves the hidden program alone", async () => {
    const { page } = await openPlayground();
    await page.click(".cm-content");
    await page.keyboard.press("Control+a");
    await page.keyboard.type("PRINT 77");
    await press(page, "For teachers");
    await exercisesIn(page).waitFor();
    await page.keyboard.press("Control+z");
    await page.getByText("Back to the playground").click();
    expect(await page.textContent(".shell .cm-content")).toBe("PRINT 77");
  });

  test("a lesson becomes an exercise, whose page has its world and not its solution", async () => {
    const { page } = await openView();
    await exercisesIn(page).selectOption("/12-sensing");
    await page.getByText("No errors: 3 tests, out of 3 marks.").waitFor();
    const handout = String(await downloaded(page, "Download the students' page"));
    const [{ starter, exercise }] = JSON.parse(/id="data">(.*?)<\/script>/s.exec(handout)[1]).lessons;
    expect(starter.world.name).toBe("12-sensing-lane.wld");
    expect(exercise.files.map(([name]) => name)).not.toContain("solution.bas");
  });

  test("its four steps give the same page, sheets and feedback as the command", async () => {
    const files = { ...EXERCISE, "class.zip": zipOf(CLASS), "book.csv": GRADEBOOK };
    const { page, folder } = await openView({ files });
    await drop(page, 1, folder.at("week"));
    await page.getByText("No errors: 4 tests, out of 6 marks.").waitFor();
    await press(page, "Check the exercise");
    await page.getByText(/The tests caught \d+ of \d+ slips/).waitFor();
    const copy = textsIn(await downloaded(page, "Download the exercise"));
    const own = Object.entries(EXERCISE).filter(([name]) => !name.includes("class/"));
    expect(copy).toEqual(Object.fromEntries(own.map(([name, text]) => [name.slice("week/".length), text])));

    const handout = String(await downloaded(page, "Download the students' page"));
    folder.run("playground --exercise week -o handout.html");
    expect(handout === folder.read("handout.html")).toBe(true);

    await drop(page, 3, folder.at("class.zip"));
    await page.getByText("Marked 3 students.").waitFor();
    await expectAccessible(page);
    await press(page, "Ada Okafor");
    await page.frameLocator("iframe").getByText("Handed in <b>early</b>").waitFor();
    expect(await page.textContent("dialog pre")).toBe(Object.values(CLASS)[0]);
    await expectAccessible(page);
    await press(page, "Close");

    const grade = (flags) => folder.run(`grade class.zip --exercise week ${flags}`);
    grade("--format csv -o marks.csv --feedback pages");
    expect(folder.read("marks.csv")).toContain("Ada Okafor,2,1,3,0,6,6,,4100");
    expect(await downloaded(page, "Download the CSV")).toEqual(fs.readFileSync(folder.at("marks.csv")));
    const pages = fs.readdirSync(folder.at("pages")).map((name) => [name, folder.read(`pages/${name}`)]);
    expect(textsIn(await downloaded(page, "Download the feedback"))).toEqual(Object.fromEntries(pages));
    grade("--gradebook book.csv -o filled.csv");
    const filled = await downloadedBy(page, () => drop(page, 4, folder.at("book.csv")));
    expect(String(filled)).toBe(folder.read("filled.csv"));
    await stepOf(page, 4).getByText("Cy Roe").waitFor();
    expect(await stored(page)).not.toMatch(/Handed in|Okafor/);
  });

  test("a students' page hides what is private, shows hints and bonuses, and uses the exercise's dialect", async () => {
    const { page } = await openPlayground({ args: "--exercise week", files: EXERCISE });
    const data = await page.textContent("#data");
    expect(data).not.toMatch(/private|avenues = 17|answer\.bas|"exercises"/i);
    expect(await page.getByText("For teachers").count()).toBe(0);
    await page.getByText("Tests worth 3 more marks are not shown here.").waitFor();
    await press(page, "Mark my work");
    for (const text of ["2 of 3 marks", "Hint: Keep the fraction.", "0 of 1 bonus"])
      await page.getByText(text).waitFor();
    await press(page, "File");
    await press(page, "New");
    await page.keyboard.type("PRINT 7 / 2");
    await press(page, "Run");
    await page.locator(".screen-log").getByText("3.5").waitFor();
  });

  test("an edit has its errors located, and survives a reload and a fresh copy of the exercise", async () => {
    const { page } = await openView({ viewport: PHONE });
    const exercises = exercisesIn(page);
    const text = page.getByLabel("Text of exercise.yaml");
    await exercises.selectOption("/blank");
    await text.fill("title: Mine\ntests:\n  - nmae: first\n");
    await page.reload();
    await press(page, "exercise.yaml:3:5");
    await page.keyboard.type("x");
    await page.getByText('"xnmae" is not a key of a test').waitFor();
    await expectAccessible(page);
    await exercises.selectOption("/blank");
    await page.getByText("No errors:").waitFor();
    await exercises.selectOption("blank");
    expect(await text.textContent()).toContain("xnmae: first");
    await page.getByRole("link", { name: "Back to the playground" }).click();
    await press(page, "Run");
  });

  test("edits that the storage cannot hold are kept in the tab, with a warning", async () => {
    const init = () => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    };
    const { page } = await openView({ init });
    await exercisesIn(page).selectOption("/blank");
    await page.getByText("these edits are not kept").waitFor();
    expect(textsIn(await downloaded(page, "Download the exercise"))).toHaveProperty(["exercise.yaml"]);
  });

  test("a bundled exercise's students' page opens in the starter's world, without the solution", async () => {
    const { page, folder } = await openView();
    await exercisesIn(page).selectOption("/trail");
    folder.write("playground.html", await downloaded(page, "Download the students' page"));
    await page.goto("about:blank");
    await page.goto(pathToFileURL(folder.at("playground.html")).href);
    const data = JSON.parse(await page.textContent("#data"));
    expect(data.lessons[0].starter.world.text).toContain("avenues");
    expect(JSON.stringify(data)).not.toContain(JSON.stringify(bundled("reeborg.bas")));
  });

  test("a starter's missing world is not replaced by a bundled one of the same name", async () => {
    const files = {
      "week/exercise.yaml": "starter: walk.bas\ntests:\n  - name: t\n    rules: [comments]\n",
      "week/walk.bas": "REM @world mine/path1.wld\nMOVE\n",
    };
    const { page, folder } = await openView({ files });
    await drop(page, 1, folder.at("week"));
    await page.getByText("No errors:").waitFor();
    await downloaded(page, "Download the students' page");
    await page.getByText("there is no world file mine/path1.wld").waitFor();
  });

  test("marking can be cancelled, a bad .zip is refused, and a served page takes a folder", async () => {
    const slow = "tests:\n  - name: slow\n    seeds: 10000\n    steps: [{ ends: true }]\n";
    const files = {
      "slow.zip": zipOf({ "slow/exercise.yaml": slow }),
      "bad.zip": "PK",
      "class/ada/a.bas": "FOR I = 1 TO 300000: A$ = STR$(I): NEXT I",
      "class/bo/b.bas": "RETURN",
    };
    const { page, folder } = await openView({ files, served: true });
    await drop(page, 1, folder.at("slow.zip"));
    await page.getByText("No errors: 1 test").waitFor();
    await drop(page, 3, folder.at("class"));
    await page.getByRole("table").waitFor();
    await press(stepOf(page, 3), "Cancel");
    await page.getByText("Cancelled.").waitFor();
    await press(page, "Download the CSV");
    await page.getByText("Mark the whole class in step 3 first.").waitFor();
    await drop(page, 3, folder.at("bad.zip"));
    await page.getByText("Cannot read bad.zip: it is damaged").waitFor();

    const text = page.getByLabel("Text of exercise.yaml");
    await text.fill(slow.replace("10000", "1"));
    await drop(page, 3, folder.at("class"));
    await page.getByText("Marked 2 students.").waitFor();
    await press(page, "bo");
    const feedback = page.frameLocator("iframe");
    await feedback.getByRole("link", { name: "Show the line" }).click();
    await feedback.locator(":target").waitFor();
    await press(page, "Close");
    await text.fill(slow.replace("10000", "2"));
    await press(page, "Mark again");
    await page.getByText("The exercise has changed since").waitFor({ state: "hidden" });
  });
});
