// The commands that start a server: `playground` for a browser, and `lsp` for an editor.

import { Option } from "commander";
import type { Dialect } from "../../language/dialect.js";
import { serve } from "../lsp/server.js";
import { dialectOption, repeated, type Subcommand, wholeNumber, worldOption } from "../options.js";
import type { PageFlags } from "../page/page.js";
import { Status } from "../system/exit.js";
import { say } from "../system/output.js";
import { isTerminal, STDIN } from "../system/streams.js";

interface PlaygroundFlags extends PageFlags {
  readonly port: number;
  readonly open: boolean;
  readonly output?: string;
}

/** A browser keeps work by address, so the port is the same each time. */
const DEFAULT_PORT = 1975;

export const playground: Subcommand<string | undefined, PlaygroundFlags> = {
  usage: "playground [file]",
  summary: "open the playground in a browser, or write it as one HTML file",
  example: "tinybasic playground --exercise trail -o week3.html",
  addOptions: (command) =>
    command
      .option("--port <n>", "the port on 127.0.0.1, or 0 for any free one", wholeNumber(0, 65_535), DEFAULT_PORT)
      .option("--no-open", "print the address, and open no browser")
      .option("-o, --output <file>", "write the page, and serve nothing")
      .option("--exercise <name|file>", "open on this exercise, or a folder of them; repeatable", repeated(String))
      .addOption(new Option("--play", "show only the file's screen, with Start and Stop").conflicts("exercise"))
      .addOption(worldOption())
      .addOption(dialectOption()),

  async action(file, flags) {
    const { gatherContents, pageWith, writePage } = await import("../page/page.js");
    const contents = await gatherContents(file, flags);
    if (flags.output !== undefined) writePage(flags.output, contents);
    else await (await import("../page/server.js")).serve(pageWith(contents.data), flags);
    return Status.success;
  },
};

export const lsp: Subcommand<{ readonly dialect?: Dialect }, unknown> = {
  usage: "lsp",
  summary: "serve an editor, by the Language Server Protocol",
  example: "tinybasic lsp --stdio",
  addOptions: (command) =>
    command
      .option("--stdio", "talk on standard input and output, which is the only way")
      .addOption(new Option("--clientProcessId <pid>").hideHelp())
      .addOption(dialectOption()),

  action({ dialect }) {
    if (isTerminal(STDIN)) say("note", "this is for an editor to start, and is waiting for one; Ctrl-C ends it");
    serve(dialect?.name);
    // The protocol says when the process ends, and with what status.
    return new Promise(() => {});
  },
};
