import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { scratchDir } from "../../../../testing/scratch.ts";
import { openSqliteStore } from "./sqlite.ts";

test.for([
  ["events_in_notepad", "notepad = 1 and seq < 9"],
  ["events_by_job", "notepad = 1 and job = 'a'"],
  ["events_by_audience", "audience = 'a' and seq > 9"],
])("SQLite reads the log through %s, so that lock events do not slow it", async ([index, condition]) => {
  const store = await openSqliteStore(join(scratchDir(), "axis.db"));
  onTestFinished(() => store.close());
  const query = `select * from events where project = 'p' and ${condition} order by seq desc limit 50`;
  const { rows } = await sql.raw(`explain query plan ${query}`).execute(store.db);
  expect(rows.map(({ detail }) => detail).join()).toContain(index);
});
