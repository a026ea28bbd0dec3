import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "../errors.ts";
import type { Checkout } from "./checkout.ts";

const OPTIONS = { maxBuffer: 256 * 1024 * 1024, windowsHide: true };

/** What git prints, or `undefined` if it fails or the folder has no git. */
export async function git(root: string, ...args: string[]): Promise<string | undefined> {
  // Loaded here because most calls, and most hooks, never start a process.
  const { execFile } = await import("node:child_process");
  const options = { ...OPTIONS, cwd: root };
  return new Promise((resolve) => {
    execFile("git", args, options, (error, output) => resolve(error ? undefined : output));
  });
}

/** Runs git and waits for it, which starts sooner. It is for quick questions, and for hooks, which have no other work. */
export async function gitNow(root: string, ...args: string[]): Promise<{ status: number | null; output?: string }> {
  const { spawnSync } = await import("node:child_process");
  const { status, stdout } = spawnSync("git", args, { ...OPTIONS, cwd: root, encoding: "utf8", timeout: 5000 });
  return { status, output: status === 0 ? stdout : undefined };
}

function gitFile(folder: string, name: string): string | undefined {
  return unlessMissing(() => readFileSync(join(folder, name), "utf8"))?.trim();
}

/** The branch that is checked out, if one is. */
export function branchOf({ git: folders }: Checkout): string | undefined {
  // A repo that keeps its refs in a table has the placeholder ".invalid" here.
  return folders && /^ref: refs\/heads\/(?!\.)(.+)/.exec(gitFile(folders.dir, "HEAD") ?? "")?.[1];
}

/** The commit that is checked out, if there is one yet. */
export async function commitOf(checkout: Checkout): Promise<string | undefined> {
  if (!checkout.git) return undefined;
  // A branch that has moved lately has a file of its own, which is read many times faster than git starts.
  const branch = branchOf(checkout);
  const loose = branch && gitFile(checkout.git.commonDir, `refs/heads/${branch}`);
  if (loose && /^[0-9a-f]+$/.test(loose)) return loose;
  return (await git(checkout.root, "rev-parse", "--verify", "--quiet", "HEAD"))?.trim();
}

export async function hasCommit(checkout: Checkout, commit: string): Promise<boolean> {
  if (commit === (await commitOf(checkout))) return true;
  const found = await git(checkout.root, "merge-base", "--is-ancestor", "--end-of-options", commit, "HEAD");
  return found !== undefined;
}

/** The files below a folder that git tracks or would track, as absolute paths. */
export async function filesUnder(folder: string): Promise<string[]> {
  const listing = await git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  return (listing?.split("\0") ?? []).filter(Boolean).map((path) => join(folder, path));
}

/** Only git's own "no" counts: if it cannot tell, the file may be one that must not be shown. */
export async function isIgnored(root: string, file: string): Promise<boolean> {
  return existsSync(join(root, ".git")) && (await gitNow(root, "check-ignore", "--quiet", "--", file)).status !== 1;
}
