import { resolve } from "node:path";
import { AxisError } from "../errors.ts";
import { limits } from "../limits.ts";
import { fileKey } from "../lock-key.ts";
import { CheckoutSearch, type LocalSource } from "../search/checkout-search.ts";
import { type Evidence, gatherEvidence } from "../search/deep.ts";
import { type Definition, type Hit, type SearchRequest, search } from "../search/engine.ts";
import { isDocumentation, pathFilter } from "../search/path-filter.ts";
import { LockedTogether, TOP_HITS } from "../search/replies/related.ts";
import { clip } from "../wording.ts";
import { realPath } from "../workspace/checkout.ts";
import { pathWithin } from "../workspace/paths.ts";
import type { Context } from "./context.ts";

export type LockableHit = Hit & { lockedBy?: string };

export interface Found {
  hits: LockableHit[];
  related: { file: string }[];
  definitions: Definition[];
  source: LocalSource;
  message?: string;
}

const DEFAULT_LIMIT = 10;
/** More would leave no room in a reply for their snippets. */
const MOST_HITS = 50;

/** A process serves one checkout at a time, and what it has read of a board's locks stays true. */
let current: { key: string; search: CheckoutSearch } | undefined;
const lockedTogether = new Map<string, LockedTogether>();

/** Search in the caller's checkout. A server keeps its index current from then on. */
export function searchOf({ workspace, setting }: Context): CheckoutSearch {
  const { checkout, settings } = workspace;
  const isResident = setting.caller.connection !== undefined;
  const key = `${checkout.root}\0${settings.home}\0${isResident}`;
  if (current?.key !== key) {
    current?.search.close();
    current = { key, search: new CheckoutSearch({ checkout, home: settings.home }, isResident) };
  }
  return current.search;
}

export async function searchCodebase(
  context: Context,
  {
    query,
    variants = [],
    limit = DEFAULT_LIMIT,
    path,
  }: { query: string; variants?: string[]; limit?: number; path?: string },
): Promise<Found> {
  const checkout = searchOf(context);
  const request: SearchRequest = {
    queries: [...new Set([query, ...variants])],
    limit: Math.min(limit, MOST_HITS),
    accepts: path === undefined ? undefined : pathFilter(withinRepo(context, path)),
  };
  const [{ result, source }, commits] = await Promise.all([
    checkout.withCorpus(request, (corpus) => search(corpus, request)),
    checkout.history.read(),
    // A first search waits on other processes, and the board can open meanwhile. `withLocks` meets any fault again.
    context.setting.board().catch(() => {}),
  ]);
  const { hits, together } = await withLocks(context, result.hits);
  const related = checkout.related(
    hits.slice(0, TOP_HITS).map(({ file }) => file),
    [commits, together],
  );
  const message =
    hits.length > 0 ? undefined : `Nothing matches${path ? ` in ${clip(path, 200)}` : ""}. Try other words.`;
  const found = { hits, related: related.map((file) => ({ file })), definitions: result.definitions, source, message };
  return trimmed(found, limit > DEFAULT_LIMIT ? limits.reply : limits.searchReply, context.updates);
}

export async function searchDocs(
  context: Context,
  { query }: { query: string },
): Promise<Pick<Found, "hits" | "source">> {
  const request = { queries: [query], limit: DEFAULT_LIMIT, accepts: isDocumentation };
  const { result, source } = await searchOf(context).withCorpus(request, (corpus) => search(corpus, request));
  return { hits: (await withLocks(context, result.hits)).hits, source };
}

export function deepSearch(context: Context, { query }: { query: string }): Promise<Evidence> {
  const checkout = searchOf(context);
  return gatherEvidence(
    query,
    async (queries, use) => (await checkout.withCorpus({ queries, limit: DEFAULT_LIMIT }, use)).result,
  );
}

/** Snippets are cut to fit already. Long paths or much news can still overflow a reply, and then the least likely go. */
function trimmed(found: Found, room: number, updates: string[]): Found {
  const lists = [found.hits, found.related, found.definitions];
  while (JSON.stringify({ ...found, updates }).length >= room) {
    const longest = lists.reduce((most, list) => (list.length > most.length ? list : most));
    if (longest.length <= 1) break;
    longest.pop();
  }
  return found;
}

/** Marks the hits that are held, and catches up on what has been locked together. */
async function withLocks(context: Context, hits: Hit[]): Promise<{ hits: LockableHit[]; together: LockedTogether }> {
  const board = JSON.stringify([context.project, context.setting.workspace?.settings.home]);
  const together = lockedTogether.get(board) ?? new LockedTogether();
  lockedTogether.set(board, together);
  const checkout = context.setting.workspace?.checkout.root ?? "";
  const targets = hits.map(({ file }) => ({ key: fileKey(file), path: file, checkout }));
  const after = together.cursor;
  // The files are here, so they can be searched while the board cannot be reached.
  const activity = await context.ask("lockActivity", { targets, after }).catch(() => undefined);
  if (activity && together.cursor === after) {
    for (const grant of activity.grants) together.addGrant(grant);
    together.cursor = activity.cursor;
  }
  return { hits: hits.map((hit, at) => ({ ...hit, lockedBy: activity?.holders[at] ?? undefined })), together };
}

/** A folder or a glob, however it is spelled, relative to the repo. */
function withinRepo(context: Context, path: string): string {
  const { root } = context.workspace.checkout;
  const relative = pathWithin(root, realPath(resolve(root, path.trim().replaceAll("\\", "/"))));
  if (/^(?:\.\.(?:\/|$)|[a-z]:)/i.test(relative))
    throw new AxisError(`path ${clip(path, 200)} is outside the repo, ${root}.`);
  return relative;
}
