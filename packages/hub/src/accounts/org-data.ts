import type { Tables } from "@axis/core/store/schema";
import type { HubTables } from "../schema.ts";
import type { Db } from "./schema.ts";

const OF_BOARD = [
  ...(["agents", "jobs", "dependencies", "locks", "waits", "events", "receipts", "folders"] as const),
  // What is derived from a file goes with it.
  ...(["codeFiles", "codeIndexes"] as const),
];

type OrgTables = Pick<Tables, "projects"> &
  Pick<HubTables, "documents" | "spaces"> &
  Record<(typeof OF_BOARD)[number], { project: string }> & { tokenUse: { org: string } };

/** Deletes what an org keeps beside its accounts: boards, souls, memory and indexed code. */
export async function deleteOrgData(accounts: Db, org: string): Promise<void> {
  const db = accounts.withTables<OrgTables>();
  const boards = db.selectFrom("projects").select("id").where("org", "=", org);
  // A space is named by its kind, then the id of its board or org.
  const souls = (await boards.execute()).flatMap(({ id }) => [`soul ${id}`, `uploaded soul ${id}`]);
  for (const table of ["documents", "spaces"] as const) {
    for (const space of souls) await db.deleteFrom(table).where("space", "=", space).execute();
    await db.deleteFrom(table).where("space", ">", `memory ${org} `).where("space", "<", `memory ${org}!`).execute();
  }
  for (const table of OF_BOARD) await db.deleteFrom(table).where("project", "in", boards).execute();
  for (const table of ["tokenUse", "projects"] as const) await db.deleteFrom(table).where("org", "=", org).execute();
}
