import { sep } from "node:path";
import { DAY_MS } from "../limits.ts";
import { type Db, type Slots, slotsFor, statement } from "../store/statement.ts";
import type { Store } from "../store/store.ts";
import type { SavedModeRow, SeenRow } from "../store/tables/ledger.ts";

const FORGET_AFTER_MS = 30 * DAY_MS;

const seenBy = (db: Db, p: Slots<{ agent: string }>) =>
  db.selectFrom("seen").select(["file", "hash"]).where("agent", "=", p.agent);
const seenFile = statement((db, p: Slots<{ agent: string; file: string }>) => seenBy(db, p).where("file", "=", p.file));
const seenBetween = statement((db, p: Slots<{ agent: string; from: string; to: string }>) =>
  seenBy(db, p).where("file", ">", p.from).where("file", "<", p.to),
);

const saveSeen = statement((db, p: Slots<Omit<SeenRow, "readAt">>) =>
  db
    .insertInto("seen")
    .values(slotsFor(p, ["agent", "file", "hash", "at"]))
    .onConflict((conflict) => conflict.columns(["agent", "file"]).doUpdateSet(slotsFor(p, ["hash", "at"]))),
);
const forgetters = (["seen", "edits", "hookSessions", "holds"] as const).map((table) =>
  statement((db, p: Slots<{ before: number }>) => db.deleteFrom(table).where("at", "<", p.before)),
);

const savedModes = statement((db, p: Slots<{ repo: string }>) =>
  db.selectFrom("savedModes").selectAll().where("repo", "=", p.repo),
);

// A file that is read-only already keeps the mode that was saved first.
const saveMode = statement((db, p: Slots<SavedModeRow>) =>
  db
    .insertInto("savedModes")
    .values(slotsFor(p, ["repo", "file", "mode", "board", "agent", "key", "checkout"]))
    .onConflict((conflict) =>
      conflict.columns(["repo", "file"]).doUpdateSet(slotsFor(p, ["board", "agent", "key", "checkout"])),
    ),
);

const dropMode = statement((db, p: Slots<SavedModeRow>) =>
  db.deleteFrom("savedModes").where("repo", "=", p.repo).where("file", "=", p.file),
);

/** What belongs to this disk, and so stays on this machine wherever the board is. Files go by their real paths. */
export class Ledger {
  constructor(readonly store: () => Promise<Store>) {}

  /** The hash that an agent last saw. */
  async seen(agent: string, file: string): Promise<string | undefined> {
    return (await (await this.store()).read.first(seenFile, { agent, file }))?.hash;
  }

  /** The files below a folder that an agent has seen. */
  async seenUnder(agent: string, folder: string): Promise<Pick<SeenRow, "file" | "hash">[]> {
    const to = folder + String.fromCharCode(sep.charCodeAt(0) + 1);
    return (await this.store()).read.all(seenBetween, { agent, from: folder + sep, to });
  }

  async see(agent: string, files: Pick<SeenRow, "file" | "hash">[]): Promise<void> {
    if (files.length === 0) return;
    await (await this.store()).write("ledger", async (tx) => {
      for (const { file, hash } of files) await tx.run(saveSeen, { agent, file, hash, at: tx.now });
    });
  }

  async forgetOld(): Promise<void> {
    await (await this.store()).write("ledger", async (tx) => {
      for (const forget of forgetters) await tx.run(forget, { before: tx.now - FORGET_AFTER_MS });
    });
  }

  async savedModes(repo: string): Promise<SavedModeRow[]> {
    return (await this.store()).read.all(savedModes, { repo });
  }

  /** On disk before it returns, so that no crash can leave a file read-only with no record of it. */
  async saveModes(rows: SavedModeRow[]): Promise<void> {
    await (await this.store()).write("ledger", async (tx) => {
      tx.persist();
      for (const row of rows) await tx.run(saveMode, row);
    });
  }

  async dropModes(rows: SavedModeRow[]): Promise<void> {
    await (await this.store()).write("ledger", async (tx) => {
      for (const row of rows) await tx.run(dropMode, row);
    });
  }
}
