import { readFileSync, statSync } from "node:fs";
import { unlessMissing } from "../errors.ts";
import { limits } from "../limits.ts";
import { searchableText } from "../search/disk/files.ts";
import type { SnapshotRow } from "../store/schema.ts";
import { gitStatusCode } from "../workspace/git.ts";
import { hashOf } from "../workspace/hashes.ts";
import type { Located } from "../workspace/paths.ts";
import { isSecret } from "../workspace/secrets.ts";
import { newestSnapshot, saveSnapshot } from "../workspace/snapshots.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** A target that is a file on this disk. */
export type LocalFile = Located & { file: string };

export interface Version {
  content: Buffer;
  mode: number;
}

/** A file as it is now, unless it is missing or of a kind that is never kept. Whether it is ignored is asked later. */
export function versionOf({ file, path }: LocalFile): Version | undefined {
  const stats = isSecret(path) ? undefined : unlessMissing(() => statSync(file, { throwIfNoEntry: false }));
  if (!stats?.isFile() || stats.size > limits.fileBytes) return undefined;
  const content = unlessMissing(() => readFileSync(file));
  // A lock may have taken the owner's write bit, and a file that is brought back must not lack it for good.
  return content && searchableText(content) ? { content, mode: (stats.mode & 0o777) | 0o200 } : undefined;
}

/** If git cannot say, the file is taken to be ignored: people keep secrets in such files. */
async function mayBeIgnored({ checkout, settings }: Workspace, target: LocalFile): Promise<boolean> {
  if (checkout.git)
    return (await gitStatusCode(target.checkout, "check-ignore", "--quiet", "--", `./${target.path}`)) !== 1;
  const { IgnoreRules } = await import("../search/disk/ignore-rules.ts");
  return new IgnoreRules({ checkout, home: settings.home }).ignores(target.path);
}

/** Keeps a version of a file for `axis restore`, and says whether it is kept now. */
export async function keep(
  workspace: Workspace,
  target: LocalFile,
  by: Pick<SnapshotRow, "kind" | "agentName">,
  version = versionOf(target),
): Promise<boolean> {
  if (!version) return false;
  const hash = hashOf(version.content);
  const newest = await newestSnapshot(workspace, target.file);
  if (newest?.hash === hash && (by.kind === "found" || by.kind === newest.kind)) return true;
  if (await mayBeIgnored(workspace, target)) return false;
  await saveSnapshot(workspace, { ...by, file: target.file, hash, mode: version.mode }, version.content);
  return true;
}
