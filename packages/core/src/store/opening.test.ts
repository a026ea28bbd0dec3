import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDir } from "../../../../testing/scratch.ts";
import { openSqliteStore } from "./sqlite.ts";
import { openDatabase } from "./sqlite-driver.ts";

test("opening a new database waits for a rival that locks it just after its version was read", async () => {
  const file = join(scratchDir(), "axis.db");
  const opening = openSqliteStore(file);
  const rival = openDatabase(file).exec("begin exclusive");
  setTimeout(() => rival.close(), 50);
  const store = await opening;
  expect(await store.db.selectFrom("projects").selectAll().execute()).toEqual([]);
  await store.close();
});
