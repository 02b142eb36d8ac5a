import { GRADING_STEPS } from "../../classroom/mark.js";
import type { GradeFlags } from "../grading/grade-output.js";
import { gradeOnExercise, gradeOnWorlds } from "../grading/reports.js";
import * as options from "../options.js";
import { CommandError } from "../system/exit.js";

const trailCount = options.wholeNumber(1, 1_000_000);
/** These flags are refused with an exercise, whose file has a key in place of each. */
const KEYS_OF_FLAGS = { world: "world", trails: "trails", classic: "rules" };

/** Where the format is left as text, a gradebook or the name of the report's file chooses it. */
function formatOf({ format, gradebook, output = "" }: GradeFlags): GradeFlags["format"] {
  if (format !== "text") return format;
  if (gradebook !== undefined || /\.csv$/i.test(output)) return "csv";
  return /\.json$/i.test(output) ? "json" : format;
}

function mistakeIn(flags: GradeFlags): string | undefined {
  const has = (flag: string): boolean => flag in flags;
  if (has("column") && !has("gradebook")) return "--column needs a --gradebook";
  if (has("exercise")) {
    const [flag, key] = Object.entries(KEYS_OF_FLAGS).find(([flag]) => has(flag)) ?? [];
    if (flag) return `--${flag} cannot go with --exercise; add a test with "${key}:" to its file`;
    return has("gradebook") && flags.format === "json" ? "--gradebook cannot go with --format json" : undefined;
  }
  const needy = ["gradebook", "feedback"].find(has) ?? (flags.format === "csv" && "format csv");
  if (needy) return `--${needy} needs an --exercise`;
  return has("world") || has("trails") ? undefined : "grade needs worlds: give --world or --trails, or an --exercise";
}

export const grade: options.Subcommand<string[], GradeFlags> = {
  usage: "grade <paths...>",
  summary: "mark programs or a class on an exercise, or judge them on worlds",
  example: "tinybasic grade class.zip --exercise trail -o marks.csv",
  addOptions: (command) =>
    command
      .option("--exercise <name>", "mark on this exercise: a bundled name or a YAML file")
      .option("--feedback <dir>", "with an exercise, write a page of feedback for each student")
      .option("--gradebook <file>", "with an exercise, give back this CSV sheet with the marks filled in")
      .option("--column <name>", "the gradebook's column for the marks")
      .addOption(options.outputOption())
      .option("--world <path>", "a world, a bundled name or a folder of worlds; repeatable", options.repeated(String))
      .option("--trails <n>", "judge on this many generated follow-the-trail worlds", trailCount)
      .addOption(options.seedOption("the same trails and random numbers on every run"))
      .option("--classic", "also require no variables, no recursion, and one TURN_OFF, in the main routine")
      .option("--save-failures <dir>", "write the worlds that failed, to replay with run --watch")
      .addOption(options.maxStepsOption("the most statements for each world or run").default(GRADING_STEPS))
      .addOption(options.formatOption("csv"))
      .addOption(options.dialectOption()),

  action(paths, given) {
    const flags = { ...given, format: formatOf(given) };
    const mistake = mistakeIn(flags);
    if (mistake) throw new CommandError(mistake);
    return flags.exercise === undefined ? gradeOnWorlds(paths, flags) : gradeOnExercise(paths, flags.exercise, flags);
  },
};
