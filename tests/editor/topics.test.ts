import { describe, expect, test } from "vitest";
import { analyse } from "../../src/exports/editor.js";
import { EMPTY_WORLD, Robot, robotExtension } from "../../src/exports/robot.js";
import { createSession } from "../../src/exports/session.js";
import { DIALECTS } from "../../src/language/dialects.js";
import { constructsOf } from "../../src/language/keywords.js";
import { vocabulariesWith } from "../../src/vm/vocabularies.js";

const extensions = [robotExtension(new Robot(EMPTY_WORLD))];

describe.each(DIALECTS)("the topics of $name", (dialect) => {
  const entries = analyse("", { dialect: dialect.name, extensions })
    .topics()
    .flatMap((topic) => topic.entries);

  test("have every word once", () => {
    const { statements, functions } = vocabulariesWith(extensions)(dialect);
    const all = [...constructsOf(dialect).flatMap(({ words }) => words), ...statements.keys(), ...functions.keys()];
    expect(entries.flatMap(({ words }) => words).sort()).toEqual(all.sort());
  });

  test.concurrent.each(entries)("show $words.0 with a program that runs and shows something", async ({ example }) => {
    const seen = { text: "", errors: [], hasRobot: false };
    const host = {
      write: (text) => (seen.text += text),
      report: ({ message }) => seen.errors.push(message),
      scene: () => (seen.hasRobot = true),
      askForKeys: () => setTimeout(() => session.press("k")),
    };
    const session = createSession(host, { guarded: true });
    await session.run({ text: `${example}\n`, dialect: dialect.name });
    if (/INPUT /.test(example)) await session.enter("7");
    expect(seen.errors).toEqual([]);
    expect(seen.hasRobot || /\S/.test(seen.text)).toBe(true);
  });
});
