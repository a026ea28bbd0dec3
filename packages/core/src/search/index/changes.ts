import type { Batch, Stamp, Suspect } from "./batch.ts";
import type { Counts, Register } from "./register.ts";

/** A file as its source lists it. */
export interface Listed {
  path: string;
  stamp: Stamp;
  size: number;
}

export type Sized = Suspect & { size: number };

/** Indexes suspects, in whatever batches and processes it likes, and hands over each batch as it is done. */
export type Indexer = (suspects: Sized[], commit: (batch: Batch) => void) => Promise<void>;

/** Compares an index with a listing of its source as that comes in, keeping only the differences. */
export class Comparison {
  /** What the index has and the listing has not shown yet. */
  readonly unseen: Map<string, Stamp>;
  private readonly changed: Listed[] = [];

  constructor(
    private readonly register: Register,
    private readonly scope: {
      /** The files and folders that the listing covers. Without it, it covers all. */
      under?: Iterable<string>;
      /** Files to read whatever their stamps say. */
      doubted?: ReadonlySet<string>;
      /** Files to index afresh whatever their content is. */
      rewritten: ReadonlySet<string>;
    },
  ) {
    this.unseen = register.stamps(scope.under);
  }

  see(file: Listed): void {
    const { path, stamp } = file;
    const { doubted, rewritten } = this.scope;
    if (this.unseen.get(path) !== stamp || doubted?.has(path) || rewritten.has(path)) this.changed.push(file);
    this.unseen.delete(path);
  }

  /** Makes the index agree with what was seen. */
  async apply(indexer: Indexer): Promise<Counts> {
    const { register, changed, unseen } = this;
    register.remove([...unseen.keys()]);
    // Neighbours share words, which makes a segment smaller and quicker to build.
    changed.sort((a, b) => (a.path < b.path ? -1 : 1));
    const before = register.hashes(changed.map(({ path }) => path));
    const suspects = changed.map(({ path, stamp, size }) => {
      return { path, stamp, size, hash: this.scope.rewritten.has(path) ? undefined : before.get(path) };
    });
    let updated = 0;
    await indexer(suspects, (batch) => {
      register.commit(batch);
      updated += batch.indexed.filter(({ path, hash }) => hash !== "" && hash !== before.get(path)).length;
    });
    return { updated, unchanged: register.size() - updated, pruned: unseen.size };
  }
}
