import { faultReply } from "@axis/core/catalog/dispatch";
import { type Command, InvalidArgumentError } from "commander";
import { examples } from "./options.ts";
import { report, withHost } from "./run.ts";

export function boardCommand(command: Command): void {
  command
    .description("watch and drive the agents in a browser")
    .option("--port <number>", "the port on 127.0.0.1 (default: 4747, or any that is free)", port)
    .option("--no-open", "only print the link")
    .option("--agent <name>", "record what you do under this name (default: your user name)")
    .option("-p, --project <name>", "open on this board instead of the repo's")
    .option("--json", "print the link as JSON")
    .action(async () => {
      const { showBoard } = await import("../board/show.ts");
      await withHost(command, (host) => showBoard(host, command.opts())).catch((error: unknown) =>
        report(command, faultReply(error), String),
      );
    });
  examples(command, ["axis board", "axis board --no-open --port 4800"]);
}

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a whole number from 0 to 65535.");
}
