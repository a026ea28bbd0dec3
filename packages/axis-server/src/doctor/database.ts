import { databaseFile } from "@axis/core/actions/local-host";
import { codeOf, messageOf } from "@axis/core/errors";
import { openDatabase, whenFree } from "@axis/core/store/sqlite-driver";
import { oneLine } from "@axis/core/wording";
import { type Check, fault, ok } from "./check.ts";

export const database: Check = {
  name: "Database",
  async run({ host, settings }) {
    const file = databaseFile(settings);
    try {
      const store = await host.store();
      await store.write("doctor", async () => {});
      const verdict = await integrityOf(file);
      return [verdict === "ok" ? ok(file) : fault(`${file} is damaged: ${oneLine(verdict, 200)}`, IF_DAMAGED)];
    } catch (error) {
      const message = oneLine(messageOf(error), 400);
      return [fault(message.includes(file) ? message : `${file}: ${message}`, adviceFor(error))];
    }
  },
};

const IF_DAMAGED =
  "Close your clients, then salvage it with `sqlite3 FILE .recover`, or move it and its -wal and -shm files away to start with empty boards.";

async function integrityOf(file: string): Promise<string> {
  const connection = openDatabase(file, { readonly: true });
  try {
    return String(await whenFree(() => connection.pragma("integrity_check(1)", { simple: true })));
  } finally {
    connection.close();
  }
}

function adviceFor(error: unknown): string | undefined {
  const cause = `${codeOf(error)} ${messageOf(error)}`;
  if (/SQLITE_(NOTADB|CORRUPT)/.test(cause)) return IF_DAMAGED;
  if (/bindings file|ERR_DLOPEN_FAILED|MODULE_NOT_FOUND/.test(cause)) {
    return "SQLite's driver was not built for this Node. Install Axis again, with install scripts allowed, or use Node 22 or later.";
  }
  return /^(E[A-Z]+|SQLITE_\w+) /.test(cause)
    ? "Set AXIS_HOME to a folder on a local disk that you can write to."
    : undefined;
}
