import { randomUUID } from "node:crypto";
import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Board } from "../board/board.ts";
import { RemoteBoard } from "../board/remote-board.ts";
import type { ProjectRef } from "../board/turn.ts";
import { codeOf, unlessMissing } from "../errors.ts";
import { type Liveness, localLiveness } from "../processes.ts";
import { repoName } from "../workspace/checkout.ts";
import { hashOf } from "../workspace/hashes.ts";
import { originOf } from "../workspace/origin.ts";
import { statsOf } from "../workspace/stats.ts";
import { HubClient, type HubClientOptions } from "./client.ts";
import type { Credential } from "./membership.ts";

/** This machine as a member of one hub. */
export class HubLink extends HubClient {
  readonly board: Board;
  readonly #installation: string;
  readonly #repos = new Map<string, { stamp: string; id: string }>();

  constructor(credential: Credential, home: string, options: HubClientOptions & { liveness?: Liveness } = {}) {
    super(credential, options);
    this.#installation = installationId(home);
    this.board = new RemoteBoard({
      post: (body, how) => this.post("/api/board", body, how),
      project: (ref) => this.project(ref),
      installation: this.#installation,
      liveness: options.liveness ?? localLiveness(),
      folder: join(home, "members", digest(`${credential.url} ${credential.key}`)),
    });
  }

  /** A board as the hub knows it. There a repo is its origin, so that clones share a board and namesakes do not. */
  project(ref: ProjectRef): ProjectRef {
    if (ref.repo === undefined) return ref;
    const stamp = gitConfigStamp(ref.repo);
    let known = this.#repos.get(ref.repo);
    if (known?.stamp !== stamp) {
      known = { stamp, id: this.#repoId(ref.repo, stamp !== "") };
      this.#repos.set(ref.repo, known);
    }
    return { ...ref, repo: known.id, folder: repoName({ mainRoot: ref.repo }) || undefined };
  }

  /** Tells one checkout from all others, without giving its path away. */
  checkoutId(root: string): string {
    return digest(`${this.#installation} ${root}`);
  }

  #repoId(root: string, hasGit: boolean): string {
    const origin = hasGit ? originOf(root) : undefined;
    return digest(JSON.stringify(origin ?? [this.#installation, root]));
  }
}

/** Changes when the repo's remotes may have. Empty if it is no git repo. */
function gitConfigStamp(root: string): string {
  // A submodule's `.git` is a file, and a bare repo has none.
  for (const name of [".git/config", ".git", "config"]) {
    const stats = statsOf(join(root, name));
    if (stats?.isFile()) return `${stats.ino} ${stats.ctimeMs}`;
  }
  return "";
}

function digest(text: string): string {
  return hashOf(text).slice(0, 24);
}

/** Tells this `AXIS_HOME` from those on other machines, which may have the same paths and even the same host name. */
function installationId(home: string): string {
  const file = join(home, "installation");
  const known = unlessMissing(() => readFileSync(file, "utf8"));
  if (known !== undefined) return digest(known).slice(0, 12);
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const id = randomUUID();
  writeFileSync(`${file}.${id}`, id);
  try {
    // Of processes that start together, one wins, and none sees an empty file.
    linkSync(`${file}.${id}`, file);
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  } finally {
    rmSync(`${file}.${id}`);
  }
  return installationId(home);
}
