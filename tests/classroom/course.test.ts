import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { checkExercise } from "../../src/classroom/check-exercise.js";
import { mark } from "../../src/classroom/mark.js";
import { packExercise, unpackExercise } from "../../src/classroom/read-exercise.js";
import { isWordOfBasic } from "../../src/classroom/rules.js";
import { diskShelf } from "../../src/cli/opening/worlds.js";
import { describeRobot, Robot, readTask, robotExtension } from "../../src/exports/robot.js";
import { check, run } from "../../src/index.js";
import { blocksIn, ROOT, textOf } from "../support/project.js";

/**
 * For each lesson: the words and operators that it teaches, the answers to its example and how that ends, and a
 * beginner's slips. A slip is a text of the solution, what replaces it, and the first test that must then fail.
 */
const LESSONS = {
  "01-print": {
    teaches: "PRINT",
    ends: "Hello!\nI am your computer.\n",
    slips: [
      ["belongs", "belogns", "it says whose room it is"],
      ["Ada", "your name", "it says whose room it is"],
    ],
  },
  "02-sums": {
    teaches: "+ - * / \\ MOD",
    ends: "168 hours.\nShare 17 sweets among 5:\n3 each\n2 left over\n",
    slips: [['gets "; 1020 \\ 7', 'gets 1020 \\ 7"', "each pirate's share"]],
  },
  "03-variables": {
    teaches: "INPUT =",
    answers: ["3"],
    ends: "That makes 12 paws.\n",
    slips: [["AGE * 7", "21", "both for a dog of 12"]],
  },
  "04-strings": {
    teaches: "UCASE$ LCASE$ LEN",
    answers: ["yak"],
    ends: "Look out! A yak!\nYAK!!!\nLetters: 3\n",
    slips: [['"I love "', '"I love"', "loves your food"]],
  },
  "05-if": {
    teaches: "IF THEN ELSE END <> < >",
    answers: ["1000"],
    ends: "No, it is 42.\nWow.\n",
    slips: [['ELSE\n  PRINT "Go away!"\nEND IF', 'END IF\nPRINT "Go away!"', "lets a friend in"]],
  },
  "06-select": {
    teaches: "SELECT CASE RND",
    ends: /^You rolled (6\nHave another go!|1\nMiss a turn\.|[2-5]\nMove along\.)\n$/,
    slips: [["RND(3) + 1", "RND(3)", "always gives an answer"]],
  },
  "07-for": {
    teaches: "FOR TO NEXT STEP",
    ends: "3 sheep\n10 snores\n20 snores\n30 snores\n",
    slips: [
      [" STEP -1", "", "counts down from 3"],
      ['NEXT N\nPRINT "Lift off!"', 'PRINT "Lift off!"\nNEXT N', "lifts off at the end"],
    ],
  },
  "08-do": {
    teaches: "DO LOOP UNTIL",
    answers: ["no", "Yes"],
    ends: "Are we there yet? no\nAre we there yet? Yes\nAt last!\n",
    slips: [
      ["GUESS < SECRET", "GUESS > SECRET", "says Higher"],
      ["DO\n", "DO\nSECRET = RND(20) + 1\n", "asks until the guess is right"],
    ],
  },
  "09-hurkle": {
    teaches: "AND OR",
    answers: ["6,6"],
    ends: "Double six!\nYou move 12\n",
    slips: [
      ["Y < R", "Y > R", "from the south-west corner"],
      [" AND ", " OR ", "plays until the hurkle is found"],
    ],
  },
  "10-mugwump": {
    teaches: "ABS",
    ends: "-5\n5\n5\n",
    slips: [
      ["C) + ABS(Y", "C + Y", "says how far"],
      ["C) + ABS(Y", "C) * ABS(Y", "says how far"],
      ["FAR = ", "FAR = 1 + ", "says how far"],
      ["ABS(X - C)", "X - C", "from the other side too"],
      ["IF FAR > 0 THEN ", "", "plays until the mugwump is found"],
    ],
  },
  "11-robot": {
    teaches: "MOVE TURN_LEFT PICK_BEEPER PUT_BEEPER TURN_OFF REM",
    ends: "at (2, 2), facing north",
    slips: [["PUT_BEEPER", "", "delivers the parcel"]],
  },
  "12-sensing": {
    teaches: "FRONT_IS_CLEAR NEXT_TO_A_BEEPER WHILE",
    ends: "Beep!\nBeep!\nBeep!\nReeborg is at (7, 1)",
    slips: [["IF NEXT_TO_A_BEEPER THEN PICK_BEEPER\nDO", "DO", "litter at the start"]],
  },
  "13-sub": {
    teaches: "SUB AT_GOAL",
    ends: "at (2, 2), facing east",
    slips: [["  TURN_LEFT\nEND SUB", "END SUB", "this race"]],
  },
  "14-trail": {
    teaches: "NOT FACING_NORTH ANY_BEEPERS_IN_BEEPER_BAG",
    ends: "at (1, 2), facing north",
    slips: [["    TURN_AROUND\n    TRY_AHEAD", "    TURN_LEFT\n    TRY_AHEAD", "follows the bends"]],
  },
  "15-functions": {
    teaches: "FUNCTION RETURN",
    ends: "HaHaHa\nHaHaHaHaHaHaHaHa\n",
    slips: [
      ['"#";', '"#"', "draws a bar"],
      ["  PRINT\n", "", "ends the bar's line"],
    ],
  },
  "16-arrays": {
    teaches: "DIM DATA READ",
    ends: /^Pet 2 is a dog\nYou get a (cat|dog|dragon)\n$/,
    slips: [["THEN FOUND = N", "THEN FOUND = N ELSE FOUND = 0", "finds Mars"]],
  },
  "17-rpsls": {
    teaches: "SHARED ELSEIF",
    ends: "So close!\n",
    slips: [["THEN RETURN 1", "THEN RETURN 1 ELSE RETURN 0", "rock against every throw"]],
  },
  "18-mundane": {
    teaches: "TRUE FALSE",
    answers: ["Yes"],
    ends: "The cave is full of gold!\n",
    slips: [["HAS_MILK = TRUE", "", "milk frees the parrot"]],
  },
  "19-keys": {
    teaches: "CLS LOCATE DELAY TIMER INKEY$",
    answers: ["x"],
    ends: " ><>\nIt swam for 0 seconds.\n",
    slips: [["ROW = ROW - 1", "ROW = ROW + 1", "up and right to the star"]],
  },
  "20-fractions": {
    teaches: "",
    ends: " 3.5 \nHalf of 0.5 is .25 \n3 out of 8 is 37.5 %\n .75 \n",
    slips: [
      ["TOTAL / 3", "A + B + C / 3", "the average"],
      [" * 100", "", "the percentage"],
    ],
  },
};
const NAMES = Object.keys(LESSONS);
const taughtBy = (name) => LESSONS[name].teaches.split(" ").filter(Boolean);

/** Gives the operators and the words of the language in some code, outside its strings and comments. */
function wordsIn(code) {
  const bare = code.replace(/"[^"\n]*"|'.*|(?<=REM) .*/g, "");
  const operators = bare.match(/[<>]=|<>|[-+*/\\^<>=:%]/g) ?? [];
  return [...operators, ...(bare.match(/\b[A-Z][A-Z_]+\b\$?/g) ?? []).filter(isWordOfBasic)];
}

test("the course has these lessons, and the tutorial lists them by title", () => {
  expect(fs.readdirSync(path.join(ROOT, "programs/course"))).toEqual(NAMES);
  for (const name of NAMES) {
    const [, title] = /^title: (.*)/.exec(textOf(`programs/course/${name}/exercise.yaml`));
    expect(textOf("docs/tutorial.md")).toContain(`[${title}](../programs/course/${name}/task.md)`);
  }
});

describe.each(NAMES)("the lesson %s", (name) => {
  const { answers, ends, slips } = LESSONS[name];
  const folder = path.join(ROOT, "programs/course", name).replaceAll(path.sep, "/");
  const exercise = unpackExercise(packExercise(`${folder}/exercise.yaml`, diskShelf));
  const { task, starter, solution, dialect, tests } = exercise;
  const examples = blocksIn(`programs/course/${name}/task.md`, "basic");
  const prose = task.replace(/```.*?```/gs, "");

  test("passes its check, and has a hint for every test", () => {
    // A check yields its first slip only once the solution has passed and the starter has not.
    expect(checkExercise(exercise).next().done).toBe(false);
    expect(tests.filter(({ hint }) => !hint)).toEqual([]);
  });

  test("has one example, which does what the text says", () => {
    expect(examples).toHaveLength(1);
    const [, world] = /@world (.*)/.exec(starter) ?? [];
    const robot = world && new Robot(readTask({ name: world, text: diskShelf.read(`${folder}/${world}`) }).world);
    const extensions = robot ? [robotExtension(robot)] : [];
    const { output, diagnostics } = run(examples[0], { answers, dialect, extensions });
    expect(diagnostics).toEqual([]);
    expect(output + (robot ? describeRobot(robot.world.robot) : "")).toMatch(ends);
    for (const text of [examples[0], starter, solution.text])
      expect(check(text, { dialect, extensions }).filter(({ severity }) => severity !== "note")).toEqual([]);
  });

  test("explains its new words, and uses none that is still to come", () => {
    const quoted = [...prose.matchAll(/`(.*?)`/g)].flatMap(([, code]) => wordsIn(code));
    expect(quoted).toEqual(expect.arrayContaining(taughtBy(name)));
    const sentences = [prose, ...tests.map(({ hint }) => hint)].join("\n");
    const used = [
      ...quoted,
      ...(sentences.match(/\b[A-Z][A-Z_]+\b\$?/g) ?? []).filter(isWordOfBasic),
      ...[...examples, starter, solution.text].flatMap(wordsIn),
    ];
    const known = NAMES.slice(0, NAMES.indexOf(name) + 1).flatMap(taughtBy);
    expect(used.filter((word) => !known.includes(word))).toEqual([]);
  });

  test.each(slips)("catches a change of %j (%#)", (right, wrong, failing) => {
    const marks = mark({ name, text: solution.text.replace(right, wrong) }, exercise);
    expect(marks.problem).toBeUndefined();
    expect(marks.tests.find(({ reason }) => reason)?.name).toBe(failing);
  });
});

test("the last lesson takes its two answers in either order", () => {
  const exercise = unpackExercise(packExercise(`${ROOT}/programs/course/20-fractions/exercise.yaml`, diskShelf));
  const text = `${exercise.starter}T = A + B + C\nPRINT 100 / 60 * T; "% of 60"\nPRINT T / 3\n`;
  expect(mark({ name: "average.bas", text }, exercise).tests.map(({ reason }) => !reason)).toEqual([true, true]);
});
