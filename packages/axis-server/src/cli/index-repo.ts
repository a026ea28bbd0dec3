import type { Indexed } from "@axis/core/actions/indexing";
import type { SoulUpload } from "@axis/core/actions/share-soul";
import { faultReply } from "@axis/core/catalog/dispatch";
import { replyWith } from "@axis/core/catalog/reply";
import type { Progress } from "@axis/core/search/disk/refresh";
import { count, some } from "@axis/core/wording";
import type { Command } from "commander";
import { examples, withCommonOptions } from "./options.ts";
import { report, withHost } from "./run.ts";

type Outcome = Indexed & { soul?: SoulUpload };

export function indexCommand(command: Command): void {
  withCommonOptions(
    command
      .description("bring the search index up to date (servers do so by themselves)")
      .argument("[root]", "the repo (default: this one)"),
  ).action(async (root: string | undefined) => {
    const { indexCodebase } = await import("@axis/core/actions/indexing");
    const { shareSoul } = await import("@axis/core/actions/share-soul");
    const work: Parameters<typeof withHost<Outcome>>[1] = async (host, request) => {
      // It may be stopped at any point: the next run goes on from there.
      request.signal?.addEventListener("abort", () => process.exit(130));
      const context = await host.open(request);
      const indexed = await indexCodebase(context, {}, showProgress);
      return { ...indexed, soul: await shareSoul(context) };
    };
    const reply = await withHost(command, work, root).then((result) => replyWith(result, []), faultReply);
    report(command, reply, summary);
  });
  examples(command, ["axis index", "axis index ../other-repo --json"]);
}

function summary({ updated, unchanged, pruned, soul }: Outcome): string {
  return [
    `Indexed ${count(updated + unchanged, "file")}: ${updated} updated, ${unchanged} unchanged, ${pruned} pruned.`,
    ...(soul?.updated.length ? [`The hub now has the soul's ${some(soul.updated)}.`] : []),
    ...(soul?.setAside.length ? [`Edits made on the hub were set aside there as ${some(soul.setAside)}.`] : []),
  ].join("\n");
}

function showProgress({ done, total }: Progress): void {
  const line = `Indexing: ${done} of ${count(total, "file")} (${Math.floor((100 * done) / total)}%)`;
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${done < total ? line : ""}`);
  else console.error(line);
}
