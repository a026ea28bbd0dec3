import { existsSync } from "node:fs";
import { join } from "node:path";
import { AxisError } from "../errors.ts";
import type { Progress } from "../search/disk/refresh.ts";
import type { Counts } from "../search/index/register.ts";
import { some } from "../wording.ts";
import { locate } from "../workspace/paths.ts";
import { readText } from "../workspace/text.ts";
import type { Context } from "./context.ts";
import { searchOf } from "./search.ts";

export type Indexed = Counts & { status: "INDEXED"; message?: string };

interface SentFile {
  path: string;
  content: string;
}

/**
 * Indexes the disk, or the files that the caller sends. A sent file that is on the disk is searched as it is there; any
 * other is kept until it is pruned or turns up on the disk.
 */
export async function indexCodebase(
  context: Context,
  { files, prune, allPaths }: { files?: SentFile[]; prune?: boolean; allPaths?: string[] },
  onProgress?: (progress: Progress) => void,
): Promise<Indexed> {
  const checkout = searchOf(context);
  const { root } = context.workspace.checkout;
  const sent = [...new Map(files?.map(({ path, content }) => [resolved(context, path), content]))].map(
    ([path, content]) => ({ path, content }),
  );
  const kept = new Set(prune ? allPaths?.map((path) => resolved(context, path)) : []);
  const excluded = checkout.exclusions(sent);
  const accepted = sent.filter(({ path }) => !excluded.has(path));
  const onDisk = new Set(accepted.filter(({ path }) => existsSync(join(root, path))));

  const disk = await checkout.index(onProgress);
  const uploads = await checkout.upload(
    accepted.filter((file) => !onDisk.has(file)),
    (path) => prune === true && !kept.has(path),
  );
  const updated = uploads.updated + (sent.length > 0 ? Math.min(disk.updated, onDisk.size) : disk.updated);
  const unchanged = sent.length > 0 ? accepted.length - updated : disk.unchanged;

  const differing = [...onDisk].filter(({ path, content }) => readText(join(root, path)) !== content);
  const notices = [
    excluded.size > 0 && `Left out: ${some([...excluded].map(([path, reason]) => `${path} (${reason})`))}.`,
    differing.length > 0 &&
      `Searched as on the disk, which differs from what you sent: ${some(differing.map(({ path }) => path))}.`,
  ].filter(Boolean);
  return {
    status: "INDEXED",
    updated,
    unchanged,
    pruned: disk.pruned + uploads.pruned,
    message: notices.join(" ") || undefined,
  };
}

export async function indexFile(
  context: Context,
  { filePath, content }: { filePath: string; content?: string },
): Promise<Indexed> {
  const path = resolved(context, filePath);
  const file = join(context.workspace.checkout.root, path);
  const reason = searchOf(context).exclusions([{ path, content }]).get(path);
  if (reason) throw new AxisError(`${path} is never indexed: ${reason}.`, "rejected");
  const text = content ?? readText(file);
  if (text === undefined)
    throw new AxisError(`${path} is not on the disk. Send its content to have it searched anyway.`);
  return indexCodebase(context, { files: [{ path, content: text }] });
}

/** Relative to the repo, with symlinks followed. */
function resolved(context: Context, spelling: string): string {
  const { path, file, key } = locate(context.workspace.checkout, spelling);
  if (file === undefined || key.endsWith("/")) throw new AxisError(`${path} is not the path of a file.`, "rejected");
  return path;
}
