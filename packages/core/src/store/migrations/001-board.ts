import { sql } from "kysely";
import { clusteredBy, columns, type Migration } from "../migrate.ts";

/**
 * Left to guess, SQLite takes a project for a handful of rows, and reads its whole log in place of an index.
 * These are the proportions of a board in use: rows, then rows for each value of the first columns.
 */
const logStatistics = [
  "analyze sqlite_schema",
  `insert into sqlite_stat1 values
    ('events', 'events', '1000000 200000 1'),
    ('events', 'events_in_notepad', '25000 5000 1'),
    ('events', 'events_by_job', '20000 4000 4 1'),
    ('events', 'events_by_audience', '10000 2000 100 1 1')`,
  "analyze sqlite_schema",
];

const createBoard: Migration = async (db, dialect) => {
  const table = (name: string, types: Parameters<typeof columns>[1], key: string[]): Promise<void> =>
    db.schema
      .createTable(name)
      .$call(columns(dialect, types))
      .$call(clusteredBy(dialect, name, key))
      .execute();

  await table(
    "projects",
    {
      id: "key",
      org: "key",
      name: "text",
      nameKey: "key?",
      repo: "key?",
      seq: "bigint",
      newsSeq: "bigint",
      archivedSeq: "bigint",
      summarySeq: "bigint",
      prunedSeq: "bigint",
      sweptAt: "bigint",
    },
    ["id"],
  );
  await table("folders", { org: "key", name: "key", repo: "key", project: "key" }, ["org", "name", "repo"]);
  await table(
    "agents",
    {
      id: "key",
      project: "key",
      name: "text",
      family: "key",
      asked: "key?",
      user: "key",
      checkout: "key",
      connection: "key?",
      session: "key?",
      subagent: "key?",
      machine: "key?",
      pid: "integer?",
      pidStart: "text?",
      hookedBy: "key?",
      branch: "text?",
      live: "integer",
      lastSeenAt: "bigint",
      staleAt: "bigint",
      endedAt: "bigint?",
      toldSeq: "bigint",
      heardSeq: "bigint",
      joinedSeq: "bigint",
    },
    ["id"],
  );
  await table(
    "jobs",
    {
      project: "key",
      id: "key",
      priority: "text",
      status: "key",
      rank: "bigint",
      postedSeq: "bigint",
      claimedSeq: "bigint",
      unmet: "integer",
      stale: "integer",
      poster: "key?",
      agent: "key?",
      agentName: "text?",
      completionKey: "text",
      branch: "text?",
      commit: "text?",
      createdAt: "bigint",
      updatedAt: "bigint",
      title: "text",
      files: "text",
      description: "text",
      outcome: "text?",
    },
    ["project", "id"],
  );
  await table("dependencies", { project: "key", job: "key", dependsOn: "key" }, ["project", "job", "dependsOn"]);
  await table(
    "locks",
    {
      project: "key",
      key: "key",
      checkout: "key",
      everywhere: "integer",
      path: "text",
      agent: "key",
      intent: "text",
      hash: "text?",
      job: "key?",
      acquiredAt: "bigint",
      pinnedUntil: "bigint",
      byHook: "integer",
      borrower: "key?",
    },
    ["project", "key", "checkout"],
  );
  await table(
    "waits",
    {
      project: "key",
      agent: "key",
      key: "key",
      checkout: "key",
      path: "text",
      ticket: "bigint",
      since: "bigint",
      queuedUntil: "bigint",
      expiresAt: "bigint",
    },
    ["project", "agent", "key"],
  );
  await table(
    "events",
    {
      project: "key",
      seq: "bigint",
      at: "bigint",
      kind: "text",
      agent: "key?",
      agentName: "text",
      audience: "key?",
      notepad: "integer",
      job: "key?",
      subject: "text?",
      text: "text",
      paths: "text?",
    },
    ["project", "seq"],
  );
  await table("receipts", { project: "key", id: "key", at: "bigint", answer: "text" }, ["project", "id"]);

  // Most are partial, so that a lock call, the commonest write, touches as few of them as it can.
  const claimable = "unmet = 0 and (status = 'todo' or stale = 1)";
  for (const index of [
    'unique index projects_by_name on projects (org, "nameKey")',
    "unique index projects_by_repo on projects (org, repo)",
    "index agents_by_connection on agents (project, connection, asked)",
    "index agents_by_session on agents (project, session)",
    "index agents_by_family on agents (project, family)",
    "index agents_by_life on agents (project, live)",
    "index jobs_in_order on jobs (project, status, rank)",
    `index jobs_claimable on jobs (project, rank) where ${claimable}`,
    `index jobs_claimable_by_poster on jobs (poster, rank) where ${claimable}`,
    `index jobs_by_agent on jobs (agent, "claimedSeq") where status = 'in_progress'`,
    'index dependents on dependencies (project, "dependsOn")',
    "index locks_by_agent on locks (agent)",
    'index waits_queued on waits (project, "queuedUntil")',
    "index events_by_audience on events (project, audience, seq, agent) where audience is not null",
    "index events_in_notepad on events (project, seq) where notepad = 1",
    "index events_by_job on events (project, job, seq) where job is not null and notepad = 1",
    "index receipts_by_age on receipts (at)",
  ]) {
    await sql.raw(`create ${index}`).execute(db);
  }
  if (dialect === "sqlite") for (const command of logStatistics) await sql.raw(command).execute(db);
};

export default createBoard;
