import type { Indexed } from "@axis/core/actions/indexing";
import { faultReply } from "@axis/core/catalog/dispatch";
import { replyWith } from "@axis/core/catalog/reply";
import type { Progress } from "@axis/core/search/disk/refresh";
import { count } from "@axis/core/wording";
import type { Command } from "commander";
import { examples, withCommonOptions } from "./options.ts";
import { report, withHost } from "./run.ts";

export function indexCommand(command: Command): void {
  withCommonOptions(
    command
      .description("bring the search index up to date (servers do so by themselves)")
      .argument("[root]", "the repo (default: this one)"),
  ).action(async (root: string | undefined) => {
    const { indexCodebase } = await import("@axis/core/actions/indexing");
    const work: Parameters<typeof withHost<Indexed>>[1] = async (host, request) => {
      // It may be stopped at any point: the next run goes on from there.
      request.signal?.addEventListener("abort", () => process.exit(130));
      return indexCodebase(await host.open(request), {}, showProgress);
    };
    const reply = await withHost(command, work, root).then((result) => replyWith(result, []), faultReply);
    report<Indexed>(command, reply, ({ updated, unchanged, pruned }) => {
      return `Indexed ${count(updated + unchanged, "file")}: ${updated} updated, ${unchanged} unchanged, ${pruned} pruned.`;
    });
  });
  examples(command, ["axis index", "axis index ../other-repo --json"]);
}

function showProgress({ done, total }: Progress): void {
  const line = `Indexing: ${done} of ${count(total, "file")} (${Math.floor((100 * done) / total)}%)`;
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? line : ""}`);
  else console.error(line);
}
