import { join } from "node:path";
import { realPath } from "../../workspace/checkout.ts";
import { isSecret } from "../../workspace/secrets.ts";
import { Comparison, type Indexer } from "../index/changes.ts";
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
    const comparison = new Comparison(register, { under: touched, doubted: request.touched, rewritten });
    await list(tree, touched, comparison);
    const counts = await comparison.apply(indexer);
    setReady(folder, true);
    return counts;
  });
}

/** Only ripgrep knows whether something new is to be searched. Edits and deletions, the common cases, need no walk. */
async function list(tree: Tree, touched: ReadonlySet<string> | undefined, comparison: Comparison): Promise<void> {
  const { root } = tree.checkout;
  const see = (path: string): void => {
    const file = stampFile(root, path);
    if (file) comparison.see(file);
  };
  if (!touched) return listFiles(tree, see);
  const present = [...touched].filter((path) =>
    stampFile(root, path) ? !isSecret(path) : entryAt(root, path) === "folder",
  );
  if (present.every((path) => comparison.unseen.has(path) && isOwnFile(root, path))) return present.forEach(see);
  const isTouched = (path: string): boolean => path !== "" && (touched.has(path) || isTouched(parentOf(path)));
  return listFiles(tree, (path) => isTouched(path) && see(path));
}

/** Whether it is still a file of this name: where letter case is ignored, a renamed file answers to its old one too. */
function isOwnFile(root: string, path: string): boolean {
  return entryAt(root, path) === "file" && realPath(join(root, path)) === join(root, path);
}
