import { AxisError } from "../errors.ts";
import { type Slots, slotsFor, statement } from "../store/statement.ts";
import type { Queries, Store } from "../store/store.ts";
import type { ProjectRow } from "../store/tables/board.ts";
import { fold, some } from "../wording.ts";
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

const adopt = statement((db, p: Slots<{ id: string; repo: string }>) =>
  db.updateTable("projects").set({ repo: p.repo }).where("id", "=", p.id),
);

export const projectsOf = statement((db, p: Slots<{ org: string }>) =>
  db.selectFrom("projects").selectAll().where("org", "=", p.org).orderBy("name"),
);

export function refTo({ org, name, nameKey, repo }: ProjectRow): ProjectRef {
  return { org, name, pinned: nameKey !== null, repo: repo ?? undefined };
}

/** The board that `ref` means, if there is one yet. */
export async function findProject(queries: Queries, ref: ProjectRef): Promise<ProjectRow | undefined> {
  const { org, name, pinned, repo } = ref;
  if (!pinned && repo !== undefined) return queries.first(byRepo, { org, value: repo });
  const named = await queries.first(byName, { org, value: fold(name) });
  if (named || repo !== undefined || org === "") return named;
  // A hub's callers may have no checkout, and then know a board only by its repo's folder: "app" for "acme/app" too.
  const labelled = (await queries.all(projectsOf, { org })).filter(
    (project) => project.repo !== null && fold(project.name).split("/").at(-1) === fold(name),
  );
  if (labelled.length <= 1) return labelled[0];
  const names = some(labelled.map((project) => project.name));
  throw new AxisError(`Several repos are called "${name}" (${names}). Pass the name that .axis/axis.json pins.`);
}

/** The board that `ref` means, which is made if there is none. A guess from a folder's name may not hold next time. */
export async function resolveProject(store: Store, ref: ProjectRef): Promise<{ id: string; isGuess?: boolean }> {
  const known = await findProject(store.read, ref);
  if (!known) return { id: await createProject(store, ref) };
  return { id: known.id, isGuess: ref.repo === undefined && known.nameKey !== fold(ref.name) };
}

function createProject(store: Store, ref: ProjectRef): Promise<string> {
  return store.write(`projects of ${ref.org}`, async (tx) => {
    const raced = await findProject(tx, ref);
    if (raced) return raced.id;
    const { org, name, repo } = ref;
    const own = repo === undefined ? undefined : await tx.first(byRepo, { org, value: repo });
    // A repo's first pin names the board that it already has.
    if (own && own.nameKey === null) {
      await tx.run(pin, { id: own.id, name, nameKey: fold(name) });
      return own.id;
    }
    // Those callers may also have come before the repo did.
    const early = org !== "" && !ref.pinned && (await tx.first(byName, { org, value: fold(name) }));
    if (early && early.repo === null && repo !== undefined) {
      await tx.run(adopt, { id: early.id, repo });
      return early.id;
    }
    const id = randomId();
    const nameKey = ref.pinned || repo === undefined ? fold(name) : null;
    await tx.run(insert, { id, org, name, nameKey, repo: own ? null : (repo ?? null) });
    return id;
  });
}
