import type { Batch, Suspect } from "./batch.ts";
import type { Counts, Register } from "./register.ts";

/** A file as its source lists it. */
export interface Listed {
  path: string;
  /** Differs whenever the content may. */
  stamp: string;
  size: number;
}

export type Sized = Suspect & { size: number };

/** Indexes suspects, in whatever batches and threads it likes, and hands over each batch as it is done. */
export type Indexer = (suspects: Sized[], commit: (batch: Batch) => void) => Promise<void>;

export interface Comparison {
  /** The stamps that the register has for the part of the source that was listed. */
  known: ReadonlyMap<string, string>;
  listed: readonly Listed[];
  /** Files to read whatever their stamps say. */
  doubted?: ReadonlySet<string>;
  /** Files to index afresh whatever their content is. */
  rewritten?: ReadonlySet<string>;
}

/** Makes an index agree with a listing of its source. */
export async function applyChanges(
  register: Register,
  { known, listed, doubted, rewritten }: Comparison,
  indexer: Indexer,
): Promise<Counts> {
  const gone = new Map(known);
  for (const { path } of listed) gone.delete(path);
  register.remove([...gone.keys()]);

  const changed = listed.filter(
    ({ path, stamp }) => known.get(path) !== stamp || doubted?.has(path) || rewritten?.has(path),
  );
  const hashes = known.size > 0 ? register.hashes(changed.map(({ path }) => path)) : [];
  const before = new Map(changed.map(({ path }, at) => [path, hashes[at]]));
  const suspects = changed.map((file) => ({
    ...file,
    hash: rewritten?.has(file.path) ? undefined : before.get(file.path),
  }));
  let updated = 0;
  await indexer(suspects, (batch) => {
    register.commit(batch);
    updated += batch.indexed.filter(({ path, hash }) => hash !== "" && hash !== before.get(path)).length;
  });
  return { updated, unchanged: register.size() - updated, pruned: gone.size };
}
