import { AxisError } from "../errors.ts";
import { type Slots, slotsFor, statement } from "../store/statement.ts";
import type { Queries, Store } from "../store/store.ts";
import type { ProjectRow } from "../store/tables/board.ts";
import { fold, some } from "../wording.ts";
import { randomId } from "./ids.ts";
import { hasNoCheckout, inFolder, noteFolder } from "./project-folders.ts";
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

const rename = statement((db, p: Slots<Pick<ProjectRow, "id" | "name" | "nameKey">>) =>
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
  // A hub's callers may have no checkout, and then know a board only by its repo's folder.
  const labelled = await inFolder(queries, org, await queries.all(projectsOf, { org }), name);
  if (labelled.length <= 1) return labelled[0];
  const names = some(labelled.map((project) => project.name));
  throw new AxisError(`Several repos are called "${name}" (${names}). Pass the name that .axis/axis.json pins.`);
}

/** The board that `ref` means, which is made if there is none. A guess may not hold next time. */
export async function resolveProject(store: Store, ref: ProjectRef): Promise<{ id: string; isGuess?: boolean }> {
  const { org, repo, folder } = ref;
  const write = (work: (tx: Queries) => Promise<string>): Promise<string> => store.write(`projects of ${org}`, work);
  if (repo !== undefined && folder !== undefined) {
    const id = await write(async (tx) => {
      await meetEarlyCallers(tx, ref, repo, folder);
      const project = await findOrCreate(tx, ref);
      await noteFolder(tx, { org, name: folder, repo, project });
      return project;
    });
    return { id };
  }
  const known = await findProject(store.read, ref);
  const id = known?.id ?? (await write((tx) => findOrCreate(tx, ref)));
  if (repo !== undefined || org === "") return { id };
  return { id, isGuess: known?.nameKey !== fold(ref.name) || (known.repo === null && known.seq === 0) };
}

async function findOrCreate(tx: Queries, ref: ProjectRef): Promise<string> {
  const known = await findProject(tx, ref);
  if (known) return known.id;
  const { org, name, repo } = ref;
  const own = repo === undefined ? undefined : await tx.first(byRepo, { org, value: repo });
  // A repo's first pin names the board that it already has.
  if (own && own.nameKey === null) {
    await tx.run(rename, { id: own.id, name, nameKey: fold(name) });
    return own.id;
  }
  const id = randomId();
  const nameKey = ref.pinned || repo === undefined ? fold(name) : null;
  await tx.run(insert, { id, org, name, nameKey, repo: own ? null : (repo ?? null) });
  return id;
}

/**
 * Callers with no checkout may have used a repo's pin or folder name before the hub knew the repo by it. Their board
 * becomes the repo's. If the repo has one already, theirs gives up the name, unless something has happened on it.
 */
async function meetEarlyCallers(tx: Queries, ref: ProjectRef, repo: string, folder: string): Promise<void> {
  const { org } = ref;
  let hasBoard = (await tx.first(byRepo, { org, value: repo })) !== undefined;
  for (const value of new Set([ref.name, folder].map(fold))) {
    const early = await tx.first(byName, { org, value });
    if (!early) continue;
    const { id, name } = early;
    if (!(await hasNoCheckout(tx, early))) {
      hasBoard ||= ref.pinned;
    } else if (!hasBoard) {
      await tx.run(adopt, { id, repo });
      await tx.run(rename, { id, name, nameKey: null });
      hasBoard = true;
    } else if (early.seq === 0) {
      await tx.run(rename, { id, name: `${name}-${id}`, nameKey: fold(`${name}-${id}`) });
    }
  }
}
