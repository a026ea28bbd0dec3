import { sql } from "kysely";
import { clusteredBy, columns, type Migration } from "../migrate.ts";

const createLedger: Migration = async (db, dialect) => {
  const table = (name: string, key: string[], types: Parameters<typeof columns>[1]): Promise<void> =>
    db.schema
      .createTable(name)
      .$call(columns(dialect, types))
      .$call(clusteredBy(dialect, name, key))
      .execute();

  await table("seen", ["agent", "file"], { agent: "key", file: "key", hash: "text", at: "bigint", readAt: "bigint?" });
  await table("savedModes", ["repo", "file"], {
    repo: "key",
    file: "key",
    mode: "integer",
    board: "text",
    agent: "key",
    key: "key",
    checkout: "key",
  });
  await table("edits", ["file", "agent"], {
    file: "key",
    agent: "key",
    agentName: "text",
    checkout: "key",
    intent: "text",
    hash: "text",
    at: "bigint",
    owner: "key?",
  });
  await table("hookSessions", ["session", "subagent", "repo"], {
    session: "key",
    subagent: "key",
    repo: "key",
    root: "text",
    agent: "key",
    agentName: "text",
    inTurn: "integer",
    needsBriefing: "integer",
    untold: "text",
    toldAt: "bigint",
    at: "bigint",
  });
  await table("holds", ["checkout", "key"], {
    checkout: "key",
    key: "key",
    agent: "key",
    agentName: "text",
    path: "text",
    intent: "text",
    endsWithTurn: "integer",
    offline: "integer",
    process: "text?",
    at: "bigint",
  });
  await table("snapshots", ["file", "at"], {
    file: "key",
    at: "bigint",
    id: "key",
    repo: "key",
    kind: "text",
    agentName: "text",
    hash: "text",
    bytes: "bigint",
    mode: "integer",
  });
  await sql`create index edits_by_time on edits (at)`.execute(db);
};

export default createLedger;
