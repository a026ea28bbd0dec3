import { overlap, type Target } from "../lock-key.ts";
import { inList, type Slots, slotsFor, statement } from "../store/statement.ts";
import type { HoldRow } from "../store/tables/ledger.ts";
import type { Ledger } from "./ledger.ts";

// This machine's copy of its agents' locks on a hub. Only hooks read it, and only they act on it when the hub is down.

export type Holder = Omit<HoldRow, "checkout" | "key" | "path" | "at">;

const inCheckout = statement((db, p: Slots<{ checkout: string }>) =>
  db.selectFrom("holds").selectAll().where("checkout", "=", p.checkout),
);

const save = statement((db, p: Slots<HoldRow>) =>
  db
    .insertInto("holds")
    .orReplace()
    .values({
      ...slotsFor(p, ["checkout", "key", "path", "agent", "agentName"]),
      ...slotsFor(p, ["intent", "endsWithTurn", "offline", "process", "at"]),
    }),
);

const dropPaths = statement((db, p: Slots<{ agent: string; checkout: string; paths: string[] }>, dialect) =>
  db
    .deleteFrom("holds")
    .where(inList("path", p.paths, dialect))
    .where((eb) => eb("agent", "=", p.agent).or("checkout", "=", p.checkout)),
);

const dropOfAgent = statement((db, p: Slots<{ agent: string; least: 0 | 1 }>) =>
  db.deleteFrom("holds").where("agent", "=", p.agent).where("endsWithTurn", ">=", p.least),
);

export async function holdsIn(ledger: Ledger, checkout: string): Promise<HoldRow[]> {
  return (await ledger.store()).read.all(inCheckout, { checkout });
}

/** Records the holder for all the targets, unless another's hold on one of them `binds`: that one is returned. */
export async function hold(
  ledger: Ledger,
  holder: Holder,
  targets: Target[],
  binds?: (other: HoldRow) => boolean,
): Promise<HoldRow | undefined> {
  return (await ledger.store()).write("ledger", async (tx) => {
    const near: HoldRow[] = [];
    for (const checkout of binds ? new Set(targets.map((target) => target.checkout)) : []) {
      const keys = targets.filter((target) => target.checkout === checkout).map(({ key }) => key);
      for (const row of await tx.all(inCheckout, { checkout }))
        if (keys.some((key) => overlap(key, row.key))) near.push(row);
    }
    const obstacle = near.find((row) => row.agent !== holder.agent && binds?.(row));
    if (obstacle) return obstacle;
    for (const { checkout, key, path } of targets) {
      // A hook never shortens what was asked for.
      const asked = near.find((row) => row.agent === holder.agent && row.key === key && !row.endsWithTurn);
      await tx.run(save, { ...holder, ...asked, checkout, key, path, at: tx.now });
    }
    return undefined;
  });
}

export async function dropHolds(
  ledger: Ledger,
  of: { agent: string; checkout: string; paths: string[] },
): Promise<void> {
  await (await ledger.store()).write("ledger", (tx) => tx.run(dropPaths, of));
}

/** Drops the holds that end with an agent's turn, or all of them. */
export async function dropHoldsOf(ledger: Ledger, agent: string, { all = false } = {}): Promise<void> {
  await (await ledger.store()).write("ledger", (tx) => tx.run(dropOfAgent, { agent, least: all ? 0 : 1 }));
}
