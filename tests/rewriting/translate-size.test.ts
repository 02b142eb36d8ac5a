import { expect, test } from "vitest";
import { renumber, translate } from "../../src/index.js";
import { HISTORIC_DIALECTS } from "../../src/language/dialects.js";
import { bundled } from "../support/project.js";

test.each(HISTORIC_DIALECTS)("crunched for $name, Mugwump is at least 15% smaller than renumbered", ({ name }) => {
  const source = bundled("mugwump.bas");
  const renumbered = renumber(source, { stripComments: true }).text;
  const crunched = translate(source, { to: name, crunch: true }).text;
  expect(crunched.length / renumbered.length).toBeLessThanOrEqual(0.85);
});

test("a chain of 1,500 calls that each have a local does not run out of letters", () => {
  const subs = Array.from({ length: 1500 }, (_, n) => `SUB S${n}(X)\nL=X+1\nLEAF L\nPRINT L\nS${n + 1} L+0\nEND SUB\n`);
  const source = `S0 1\n${subs.join("")}SUB S1500(X)\nEND SUB\nSUB LEAF(Y)\nPRINT Y\nEND SUB\n`;
  expect(translate(source, { to: "pittman", crunch: true }).text).toBeDefined();
});
