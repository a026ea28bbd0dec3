import { setImmediate as breathe } from "node:timers/promises";
import { applyChanges, type Indexer, type Listed } from "../index/changes.ts";
import { writeIndex } from "../index/folder.ts";
import type { Counts, Manifest } from "../index/register.ts";
import { BULK_BYTES, bytesOf, indexFromDisk } from "./builders.ts";
import { entryAt, stampFile } from "./files.ts";
import { indexFolderOf, isReady, prepareIndexFolder, setReady } from "./index-folder.ts";
import { listFiles } from "./ripgrep.ts";
import { parentOf, type Tree } from "./tree.ts";

export interface RefreshRequest {
  /** The files and folders that may have changed. Without it, any may have. */
  touched?: ReadonlySet<string>;
  /** Segments that could not be read. */
  damaged?: readonly string[];
  /** Also merge small segments. */
  tidy?: boolean;
}

export interface Progress {
  done: number;
  total: number;
}

export interface RefreshListener {
  /** No other process is writing the index any more. */
  onStart?(): void;
  /** Called only for a job that is too long for a search to wait for, and first as it begins. */
  onProgress?(progress: Progress): void;
}

export type Refreshed = Counts & { manifest: Manifest };

const STAMPS_BETWEEN_BREATHS = 2000;

/** Brings a checkout's index up to date with the disk. Each batch is committed alone, so a kill loses little. */
export async function refresh(tree: Tree, request: RefreshRequest, listener: RefreshListener = {}): Promise<Refreshed> {
  const { root } = tree.checkout;
  const folder = indexFolderOf(tree);
  const indexer: Indexer = (suspects, commit) => {
    const isBulk = bytesOf(suspects) >= BULK_BYTES;
    let done = 0;
    if (isBulk) {
      setReady(folder, false);
      listener.onProgress?.({ done, total: suspects.length });
    }
    return indexFromDisk(root, folder, suspects, (batch) => {
      commit(batch);
      done += batch.indexed.length + batch.unchanged.length;
      if (isBulk) listener.onProgress?.({ done, total: suspects.length });
    });
  };
  await prepareIndexFolder(tree, folder);
  return writeIndex(folder, async (register) => {
    listener.onStart?.();
    const lost = register.filesIn(request.damaged ?? []);
    if (lost.length > 0 || register.isEmpty()) setReady(folder, false);
    register.remove(lost);
    const rewritten = new Set(request.tidy ? register.scattered() : []);
    const touched = request.touched && isReady(folder) ? new Set([...request.touched, ...rewritten]) : undefined;
    // ripgrep walks while the register is read.
    const listing = touched ? undefined : listFiles(tree);
    const known = register.stamps(touched);
    const paths = await (touched ? pathsUnder(tree, touched, known) : listing);
    const listed = await stampAll(root, paths?.sort() ?? []);
    const counts = await applyChanges(register, { known, listed, doubted: request.touched, rewritten }, indexer);
    setReady(folder, true);
    return counts;
  });
}

/** Only ripgrep knows whether something new is to be searched. Edits and deletions, the common cases, need no listing. */
async function pathsUnder(
  tree: Tree,
  touched: ReadonlySet<string>,
  known: ReadonlyMap<string, string>,
): Promise<string[]> {
  const present = [...touched].filter((path) => entryAt(tree.checkout.root, path));
  if (present.every((path) => known.has(path) && entryAt(tree.checkout.root, path) === "file")) return present;
  const isTouched = (path: string): boolean => path !== "" && (touched.has(path) || isTouched(parentOf(path)));
  return (await listFiles(tree)).filter(isTouched);
}

async function stampAll(root: string, paths: readonly string[]): Promise<Listed[]> {
  const listed: Listed[] = [];
  for (const path of paths) {
    const file = stampFile(root, path);
    if (file && listed.push(file) % STAMPS_BETWEEN_BREATHS === 0) await breathe();
  }
  return listed;
}
