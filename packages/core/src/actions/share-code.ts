import type { HubLink } from "../hub/link.ts";
import { limits } from "../limits.ts";
import { entryAt, readSearchable } from "../search/disk/files.ts";
import type { Progress } from "../search/disk/refresh.ts";
import { listFiles } from "../search/disk/ripgrep.ts";
import { Standing } from "../search/disk/standing.ts";
import {
  type Differences,
  type HubFile,
  hostedText,
  type Indexed,
  isMassPrune,
  partOf,
  pathRefusal,
  type SentFile,
  screen,
} from "../search/hosted.ts";
import { contentHash, inRuns } from "../search/index/batch.ts";
import { count, sentences, some } from "../wording.ts";
import type { Context } from "./context.ts";

export interface Sharing {
  /** Only these files, in place of the whole checkout. One that is on the disk goes as it is there. */
  files?: readonly SentFile[];
  /** Prunes what is not in it, as far as that is safe. For the whole checkout that is the default. */
  kept?: ReadonlySet<string>;
  /** Uploads nothing to a project that has no index on the hub. */
  onlyIfIndexed?: boolean;
  /** Makes the hub's copy this checkout's, whatever the hub has. */
  force?: boolean;
  onProgress?: (progress: Progress) => void;
}

interface Entry {
  path: string;
  hash: string;
  size: number;
}

/** Each upload is committed by itself, so an interruption loses at most one. */
const UPLOAD_BYTES = 2 * 1024 * 1024;
/** What a file costs beside its content, so that one upload stays within `limits.listItems` files. */
const FILE_OVERHEAD = 4096;
/** Indexing takes the hub longer than a call to the board does. */
const UPLOAD_MS = 50_000;
const ADVICE = "If this checkout is the one to go by, run `axis index --force`.";

/** Brings the hub's copy of the repo up to date. Pruning comes last, so that a run that is cut short removes nothing. */
export async function shareCode(context: Context, hub: HubLink, sharing: Sharing): Promise<Indexed | undefined> {
  const { checkout, settings } = context.workspace;
  const { force } = sharing;
  const project = hub.project(context.project);
  const post = <Reply>(route: string, fields: object): Promise<Reply> => {
    const body = { project, ...fields };
    return hub.post(`/api/code/${route}`, body, { signal: context.signal, heldMs: UPLOAD_MS, again: () => body });
  };
  const offDisk = new Map(
    screen(sharing.files ?? []).files.flatMap(({ path, content }) =>
      entryAt(checkout.root, path) ? [] : [[path, content]],
    ),
  );
  const read = (path: string): string | undefined => {
    const text = pathRefusal(path) ? undefined : readSearchable(checkout.root, path);
    return text ? hostedText(text) : offDisk.get(path);
  };
  const paths = sharing.files?.map(({ path }) => path) ?? [];
  if (!sharing.files) await listFiles({ checkout, home: settings.home }, (path) => paths.push(path));
  const prunes = !sharing.files || sharing.kept !== undefined;

  const { manifest, isIndexed, missing, changed, unlisted } = await compare(paths, read, (part) =>
    post("compare", { ...part, wantsUnlisted: prunes }),
  );
  if (sharing.onlyIfIndexed && !isIndexed) return undefined;
  const standing = await Standing.of(checkout, hub.checkoutId(checkout.root));
  const newer: string[] = [];
  const wanted = new Set(missing);
  for (const file of changed) {
    if (force || (await standing.mayReplace(file))) wanted.add(file.path);
    else newer.push(file.path);
  }

  let [done, updated] = [0, 0];
  const uploads = manifest.filter(({ path }) => wanted.has(path));
  for (const run of inRuns(uploads, UPLOAD_BYTES)) {
    const files = run.flatMap(({ path }) => {
      const content = read(path);
      return content === undefined ? [] : { path, content, isFromDisk: !offDisk.has(path) };
    });
    updated += (await post<{ updated: number }>("upload", { files, provenance: standing.provenance })).updated;
    done += run.length;
    sharing.onProgress?.({ done, total: uploads.length });
  }

  const absent = unlisted.filter(({ path }) => !sharing.kept?.has(path));
  const gone = force ? absent : await prunable(context, standing, absent, sharing.kept !== undefined);
  const isHeldBack = !force && isMassPrune(gone.length, manifest.length + unlisted.length - gone.length);
  let pruned = 0;
  for (let at = 0; !isHeldBack && at < gone.length; at += limits.listItems) {
    const files = gone.slice(at, at + limits.listItems).map(({ path, hash }) => ({ path, hash }));
    pruned += (await post<{ pruned: number }>("prune", { files })).pruned;
  }
  const removed = new Set(isHeldBack ? [] : gone);
  const spared = absent.filter((file) => !removed.has(file)).map(({ path }) => path);
  const why = isHeldBack ? "since pruning would take most of the index" : "which this checkout has not deleted";
  const notice = sentences([
    newer.length > 0 && `The hub keeps its copy of ${some(newer)}, from a newer commit than this checkout's.`,
    spared.length > 0 && `The hub keeps ${count(spared.length, "more file")}, ${why}: ${some(spared)}.`,
  ]);
  const message = notice && `${notice} ${ADVICE}`;
  return { status: "INDEXED", updated, unchanged: manifest.length - updated, pruned, message };
}

/** Hashes and compares a part at a time, so that no request grows with the repo. */
async function compare(
  paths: readonly string[],
  read: (path: string) => string | undefined,
  ask: (manifest: { files: string[][]; part: number; parts: number }) => Promise<Differences>,
): Promise<Differences & { manifest: Entry[] }> {
  const parts = Math.max(1, Math.ceil((2 * paths.length) / limits.manifestFiles));
  const entries: Entry[][] = [];
  const replies: Differences[] = [];
  for (let part = 0; part < parts; part++) {
    const listed = paths.flatMap((path) => {
      const content = partOf(path, parts) === part ? read(path) : undefined;
      if (content === undefined || !fitsInMessage(content)) return [];
      return { path, hash: contentHash(content), size: content.length + FILE_OVERHEAD };
    });
    entries.push(listed);
    replies.push(await ask({ files: listed.map(({ path, hash }) => [path, hash]), part, parts }));
  }
  return {
    manifest: entries.flat().sort((a, b) => (a.path < b.path ? -1 : 1)),
    isIndexed: replies.some(({ isIndexed }) => isIndexed),
    missing: replies.flatMap(({ missing }) => missing),
    changed: replies.flatMap(({ changed }) => changed),
    unlisted: replies.flatMap(({ unlisted }) => unlisted),
  };
}

/** Escapes, and bytes that are not UTF-8, make a file near the limit larger than the hub takes. */
function fitsInMessage(content: string): boolean {
  return content.length < limits.fileBytes / 8 || Buffer.byteLength(JSON.stringify(content)) < limits.fileBytes;
}

/** The files that this checkout knows to be gone. That it lacks one is not enough: it may be older, or sparse. */
async function prunable(context: Context, standing: Standing, files: HubFile[], isAsked: boolean): Promise<HubFile[]> {
  const { root } = context.workspace.checkout;
  const deleted = await standing.deleted(files.filter(({ path }) => !entryAt(root, path)));
  const gone: HubFile[] = [];
  for (const file of files) {
    // One that is on the disk and not in the manifest of the whole is ignored now, or binary.
    const isWithdrawn = entryAt(root, file.path) ? !isAsked : isAsked && file.isOwn && file.checkout === "";
    if (deleted.has(file) || (isWithdrawn && (await standing.mayReplace(file)))) gone.push(file);
  }
  return gone;
}
