import type { ProjectRow } from "../store/schema.ts";
import { type Slots, slotsFor, statement } from "../store/statement.ts";
import type { Queries, Store } from "../store/store.ts";
import { fold } from "../wording.ts";
import { randomId } from "./ids.ts";
import type { ProjectRef } from "./turn.ts";

const counters = ["seq", "newsSeq", "archivedSeq", "summarySeq", "prunedSeq", "sweptAt"] as const;

export const projectById = statement((db, p: Slots<{ id: string }>) =>
  db.selectFrom("projects").selectAll().where("id", "=", p.id),
);

export const saveProject = statement((db, p: Slots<ProjectRow>) =>
  db.updateTable("projects").set(slotsFor(p, counters)).where("id", "=", p.id),
);

const projectBy = (column: "nameKey" | "repo") =>
  statement((db, p: Slots<{ org: string; value: string }>) =>
    db.selectFrom("projects").selectAll().where("org", "=", p.org).where(column, "=", p.value),
  );
const byName = projectBy("nameKey");
const byRepo = projectBy("repo");

const insert = statement((db, p: Slots<Omit<ProjectRow, (typeof counters)[number]>>) =>
  db.insertInto("projects").values({
    ...slotsFor(p, ["id", "org", "name", "nameKey", "repo"]),
    ...{ seq: 0, newsSeq: 0, archivedSeq: 0, summarySeq: 0, prunedSeq: 0, sweptAt: 0 },
  }),
);

const pin = statement((db, p: Slots<{ id: string; name: string; nameKey: string }>) =>
  db.updateTable("projects").set({ name: p.name, nameKey: p.nameKey }).where("id", "=", p.id),
);

function find(queries: Queries, { org, name, pinned, repo }: ProjectRef): Promise<ProjectRow | undefined> {
  return pinned || repo === undefined
    ? queries.first(byName, { org, value: fold(name) })
    : queries.first(byRepo, { org, value: repo });
}

/** The id of the board that `ref` means, which is made if there is none. */
export async function resolveProject(store: Store, ref: ProjectRef): Promise<string> {
  const known = await find(store.read, ref);
  if (known) return known.id;
  return store.write(`projects of ${ref.org}`, async (tx) => {
    const raced = await find(tx, ref);
    if (raced) return raced.id;
    const { org, name, repo } = ref;
    const own = repo === undefined ? undefined : await tx.first(byRepo, { org, value: repo });
    // A repo's first pin names the board that it already has.
    if (own && own.nameKey === null) {
      await tx.run(pin, { id: own.id, name, nameKey: fold(name) });
      return own.id;
    }
    const id = randomId();
    const nameKey = ref.pinned || repo === undefined ? fold(name) : null;
    await tx.run(insert, { id, org, name, nameKey, repo: own ? null : (repo ?? null) });
    return id;
  });
}
