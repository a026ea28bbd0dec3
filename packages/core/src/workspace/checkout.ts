import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { AxisError, unlessMissing } from "../errors.ts";

/** One working tree on this disk. Every path is real: no symlink, and the disk's own letter case. */
export interface Checkout {
  root: string;
  /** The repo's main checkout, the same for all its worktrees: the repo's identity on this machine. */
  mainRoot: string;
  /** This checkout's own git folder, and the one that all worktrees share. Absent in a folder without git. */
  git?: { dir: string; commonDir: string };
}

export const CONFIG_FILE = ".axis/axis.json";

/**
 * The checkout that holds `path`, which need not exist: the nearest git repo, else the nearest folder set up for Axis.
 * The home folder and `/` are never one, although people do keep their dotfiles in a repo there.
 */
export function findCheckout(path: string): Checkout | undefined {
  const folders: string[] = [];
  const home = realPath(homedir());
  for (let dir = realPath(path); dir !== dirname(dir) && dir !== home; dir = dirname(dir)) {
    const checkout = gitCheckoutAt(dir);
    if (checkout) return checkout;
    folders.push(dir);
  }
  const root = folders.find((dir) => existsSync(join(dir, CONFIG_FILE)));
  return root ? { root, mainRoot: root } : undefined;
}

/** The checkout at a folder that the user named, which need not be a git repo. */
export function checkoutAt(folder: string): Checkout {
  const root = realPath(folder);
  if (!unlessMissing(() => statSync(root))?.isDirectory()) throw new AxisError(`${folder} is not a folder.`);
  if (!isProjectFolder(root)) throw new AxisError(`${folder} is not a project: name the folder of a repo.`);
  return findCheckout(root) ?? { root, mainRoot: root };
}

/** Any folder can be a project, except the two in which clients start when they have none. */
export function isProjectFolder(folder: string): boolean {
  const real = realPath(folder);
  return real !== dirname(real) && real !== realPath(homedir());
}

export function repoName(checkout: Pick<Checkout, "mainRoot">): string {
  return basename(checkout.mainRoot).replace(/(?<=.)\.git$/, "");
}

/** An absolute path with its symlinks resolved, as far as it exists. */
export function realPath(path: string, linksFollowed = 0): string {
  const absolute = resolve(path);
  if (existsSync(absolute) || absolute === dirname(absolute)) return realpathSync.native(absolute);
  const missing = join(realPath(dirname(absolute), linksFollowed), basename(absolute));
  if (!unlessMissing(() => lstatSync(missing, { throwIfNoEntry: false }))?.isSymbolicLink()) return missing;
  // A link to a file that does not exist yet still stands for that file.
  if (linksFollowed > 40) throw new AxisError(`${missing} is a loop of symlinks.`, "rejected");
  return realPath(resolve(dirname(missing), readlinkSync(missing)), linksFollowed + 1);
}

/** The checkout of the same repo that holds a real path: this one, or another worktree. */
export function checkoutHolding(checkout: Checkout, path: string): Checkout | undefined {
  for (let dir = path; dir !== dirname(dir); dir = dirname(dir)) {
    if (dir === checkout.root) return checkout;
    const other = gitCheckoutAt(dir);
    if (other?.mainRoot === checkout.mainRoot) return other;
  }
  return undefined;
}

// Read from git's files, because starting git would take longer than the rest of a hook.
function gitCheckoutAt(root: string): Checkout | undefined {
  const dotGit = join(root, ".git");
  if (!existsSync(dotGit)) return undefined;
  const dir = statSync(dotGit).isDirectory() ? realPath(dotGit) : follow(dotGit);
  const isLinked = existsSync(join(dir, "commondir"));
  const commonDir = isLinked ? follow(join(dir, "commondir")) : dir;
  const linkedTo = basename(commonDir) === ".git" ? dirname(commonDir) : commonDir;
  return { root, mainRoot: isLinked ? linkedTo : root, git: { dir, commonDir } };
}

/** The folder that one of git's pointer files names. */
function follow(file: string): string {
  const target = readFileSync(file, "utf8").replace(/^gitdir:/, "");
  return realPath(resolve(dirname(file), target.trim()));
}
