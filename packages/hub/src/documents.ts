import type { Slots } from "@axis/core/store/statement";
import type { Store } from "@axis/core/store/store";
import type { Documents } from "@axis/core/workspace/documents";
import { type HubTables, hubStatement } from "./schema.ts";

type Key = { space: string; path: string };

const paths = hubStatement((db, p: Slots<{ space: string }>) =>
  db.selectFrom("documents").select("path").where("space", "=", p.space).orderBy("path"),
);

const content = hubStatement((db, p: Slots<Key>) =>
  db.selectFrom("documents").select("content").where("space", "=", p.space).where("path", "=", p.path),
);

const save = hubStatement((db, p: Slots<HubTables["documents"]>) =>
  db
    .insertInto("documents")
    .values({ space: p.space, path: p.path, content: p.content })
    .onConflict((conflict) =>
      conflict.columns(["space", "path"]).doUpdateSet((eb) => ({ content: eb.ref("excluded.content") })),
    ),
);

const remove = hubStatement((db, p: Slots<Key>) =>
  db.deleteFrom("documents").where("space", "=", p.space).where("path", "=", p.path),
);

/** The documents of one space in the hub's table. The space's name must belong to one org. */
export function tableDocuments(store: Store, spaceOf: () => string | Promise<string>): Documents {
  return {
    list: async () => (await store.read.all(paths, { space: await spaceOf() })).map(({ path }) => path),
    read: async (path) => (await store.read.first(content, { space: await spaceOf(), path }))?.content,
    swap: async (path, expected, text) => {
      const key = { space: await spaceOf(), path };
      return store.write(`documents of ${key.space}`, async (tx) => {
        if ((await tx.first(content, key))?.content !== expected) return false;
        await (text === undefined ? tx.run(remove, key) : tx.run(save, { ...key, content: text }));
        tx.persist();
        return true;
      });
    },
  };
}
