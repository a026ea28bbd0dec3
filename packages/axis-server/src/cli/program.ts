import { messageOf } from "@axis/core/errors";
import { VERSION } from "@axis/core/version";
import { initCommand } from "axis-init/command";
import { Command, CommanderError } from "commander";
import { adminCommand } from "./admin.ts";
import { agentsCommand } from "./agents.ts";
import { boardCommand } from "./board.ts";
import { callCommand } from "./call.ts";
import { doctorCommand } from "./doctor.ts";
import { indexCommand } from "./index-repo.ts";
import { jobCommand } from "./job.ts";
import { lockCommand } from "./lock.ts";
import { loginCommand, logoutCommand } from "./login.ts";
import { memoryCommand } from "./memory.ts";
import { noteCommand } from "./note.ts";
import { examples } from "./options.ts";
import { pauseCommand } from "./pause.ts";
import { restoreCommand } from "./restore.ts";
import { searchCommand } from "./search.ts";
import { serveCommand } from "./serve.ts";
import { statusCommand } from "./status.ts";

const commands: Record<string, (command: Command) => unknown> = {
  init: initCommand,
  status: statusCommand,
  job: jobCommand,
  lock: lockCommand,
  note: noteCommand,
  agents: agentsCommand,
  board: boardCommand,
  doctor: doctorCommand,
  search: searchCommand,
  index: indexCommand,
  serve: serveCommand,
  login: loginCommand,
  logout: logoutCommand,
  memory: memoryCommand,
  admin: adminCommand,
  restore: restoreCommand,
  pause: pauseCommand,
  call: callCommand,
};

/** Runs the command line. Exit codes: 0 done, 1 refused or failed, 2 wrong usage. */
export async function runCli(bin: "axis" | "axis-server"): Promise<void> {
  const program = new Command(bin)
    .description("One job board, file locks, a notepad and code search for the coding agents in a repo.")
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError("Add --help to see how it is used.");
  for (const [name, configure] of Object.entries(commands)) configure(program.command(name));
  examples(program, ["axis init", "axis status", 'axis lock src/auth.ts --intent "switch to JWT" --agent sam']);
  if (bin === "axis-server") servesByDefault(program);

  // A reader that has seen enough, such as `head`, is no fault.
  process.stdout.on("error", () => process.exit());
  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof CommanderError)) console.error(`${bin}: ${messageOf(error)}`);
    process.exitCode = error instanceof CommanderError ? error.exitCode && 2 : 1;
  }
}

function servesByDefault(program: Command): void {
  program
    .enablePositionalOptions()
    .argument("[root]", "with no subcommand, serve MCP on stdio for this repo")
    .option("--root <folder>", "the same as the argument")
    .option("--space <name>", "switch memory on, and start in this space")
    .action(async (root: string | undefined, options: { root?: string; space?: string }) => {
      await (await import("../serve-stdio.ts")).serve(root ?? options.root, options.space);
    });
}
