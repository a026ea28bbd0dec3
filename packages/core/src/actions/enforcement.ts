import type { SavedModeRow } from "../store/tables/ledger.ts";
import type { Located } from "../workspace/paths.ts";
import { makeReadOnly, restoreModes } from "../workspace/read-only.ts";
import type { Context } from "./context.ts";

/** With `AXIS_ENFORCE_LOCKS`, removes the write bits of files that the caller has just been granted. */
export async function enforce(context: Context, targets: Located[]): Promise<void> {
  const { disk, agent } = context;
  if (!disk?.settings.enforceLocks || !agent) return;
  await makeReadOnly(disk, { board: JSON.stringify(context.project), agent: agent.id }, targets);
}

/** Gives back the modes of this repo's files whose locks have ended, or whose holders are `leaving`. */
export async function reconcile(context: Context, leaving: string[] = []): Promise<void> {
  const { workspace } = context.setting;
  if (!workspace) return;
  await restoreModes(workspace, (rows) => endedHolds(context, rows, leaving));
}

/** The saved modes that are due back. */
export async function endedHolds(
  context: Context,
  rows: SavedModeRow[],
  leaving: string[] = [],
): Promise<SavedModeRow[]> {
  const ended: SavedModeRow[] = [];
  for (const board of new Set(rows.map((row) => row.board))) {
    const onBoard = rows.filter((row) => row.board === board);
    const lockOf = ({ key, checkout }: SavedModeRow): string => `${checkout}\0${key}`;
    const locks = new Map(onBoard.map((row) => [lockOf(row), { key: row.key, checkout: row.checkout, path: "" }]));
    const holdings = await context.peek("holders", { targets: [...locks.values()] }, JSON.parse(board));
    const holders = new Map([...locks.keys()].map((lock, index) => [lock, holdings[index]]));
    for (const row of onBoard) {
      const { agent, borrower } = holders.get(lockOf(row)) ?? {};
      if (![agent, borrower].includes(row.agent) || leaving.includes(row.agent)) ended.push(row);
    }
  }
  return ended;
}
