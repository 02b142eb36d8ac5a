export const reasonOf = (thrown: unknown): string => (thrown instanceof Error ? thrown.message : String(thrown));

export const withCommas = (count: number): string => count.toLocaleString("en");

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const missingWorldMessage = (path: string): string =>
  `The program names ${path}, which is not here. Open it under Files in the robot's panel, or choose another world.`;

/** Each pair is a phrase of the library's about flags, commands or disks, and the phrase that replaces it. */
const PAGE_WORDS: readonly (readonly [RegExp, string])[] = [
  [/--dialect NAME or the line REM @dialect NAME/, "Tools > Dialect"],
  [/--dialect (\S+) or the line REM @dialect \S+/, "$1 under Tools > Dialect"],
  [/(?:leave out|give) --dialect(?: \S+)?/, "choose the dialect under Tools > Dialect"],
  [/"tinybasic renumber" adds/, "Tools > Renumber adds"],
  [/for a file, run tinybasic renumber/, "or use Tools > Renumber"],
  [/; --pin can narrow that|, perhaps with --keep/, ""],
  [/there is no disk here, and (no bundled program .*)/, "$1; Programs lists your own, and File opens one from a disk"],
  [/there is no disk here, and (no bundled world .*)/, "$1; the robot's panel chooses or opens one of your own"],
];

/** Rewrites a message of the library's so that it names the page's menus instead of the command's flags. */
export const inPageWords = (message: string): string =>
  PAGE_WORDS.reduce((text, [said, meant]) => text.replace(said, meant), message);
