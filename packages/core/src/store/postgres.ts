import { createHash } from "node:crypto";
import { Kysely, PostgresDialect, type PostgresPool, sql } from "kysely";
import { Waiters } from "./changes.ts";
import { refuseNewer, runSteps, type Schema } from "./migrate.ts";
import { boardSchema, type Tables } from "./schema.ts";
import type { Statement } from "./statement.ts";
import type { Clock, Queries, Store, Transaction } from "./store.ts";

/** What the store needs of a PostgreSQL driver. `bigint` columns must come back as numbers. */
export interface PostgresSource {
  /** For Kysely. */
  pool: PostgresPool;
  /** Lends a connection for the length of `work`. */
  borrow<T>(work: (connection: PostgresConnection) => Promise<T>): Promise<T>;
  listen(channel: string, onMessage: (payload: string) => void): Promise<void>;
  close(): Promise<void>;
}

export interface PostgresConnection {
  query<Row>(text: string, values: unknown[]): Promise<Row[]>;
  /** Runs several commands in one round trip, and gives the rows of the last. */
  script<Row>(text: string): Promise<Row[]>;
}

export interface PostgresOptions {
  /** Tables to keep beside the board's. */
  schemas?: Schema[];
  /** Stands in for the database's clock. */
  clock?: Clock;
}

const CHANNEL = "axis_changes";

/** Opens a store that any number of processes may share, and brings its tables up to date. */
export async function openPostgresStore(source: PostgresSource, options: PostgresOptions = {}): Promise<Store> {
  const dialect = new PostgresDialect({ pool: source.pool });
  const read = queriesOver((text, values) => source.borrow((connection) => connection.query(text, values)));
  const waiters = new Waiters(read);
  try {
    await migrate(new Kysely({ dialect }), [boardSchema, ...(options.schemas ?? [])]);
    await source.listen(CHANNEL, (project) => waiters.ring(decodeURIComponent(project)));
  } catch (error) {
    await source.close();
    throw error;
  }
  return {
    dialect: "postgres",
    db: new Kysely<Tables>({ dialect }),
    read,
    write: (project, work) => source.borrow((connection) => write(connection, project, work, options.clock)),
    changes: (project, cursor, signal) => waiters.changes(project, cursor, signal),
    close: () => source.close(),
  };
}

async function write<T>(
  connection: PostgresConnection,
  project: string,
  work: (transaction: Transaction) => Promise<T>,
  clock?: Clock,
): Promise<T> {
  let persist = false;
  let announce = false;
  try {
    const [time] = await connection.script<{ now: number }>(
      `begin; ${takeLock(project)}; select (extract(epoch from clock_timestamp()) * 1000)::bigint as now`,
    );
    const result = await work({
      ...queriesOver((text, values) => connection.query(text, values)),
      now: clock?.() ?? Number(time?.now),
      persist: () => {
        persist = true;
      },
      announce: () => {
        announce = true;
      },
    });
    const payload = encodeURIComponent(project).replaceAll("'", "%27");
    await connection.script(
      `${persist ? "" : "set local synchronous_commit = off;"}${announce ? `notify ${CHANNEL}, '${payload}';` : ""}commit`,
    );
    return result;
  } catch (error) {
    await connection.script("rollback").catch(() => {});
    throw error;
  }
}

// An advisory lock and not a row lock, because it also serves for what has no row yet.
function takeLock(name: string): string {
  return `select pg_advisory_xact_lock(${createHash("sha256").update(name).digest().readUIntBE(0, 6)})`;
}

function queriesOver(query: PostgresConnection["query"]): Queries {
  const all = <Params, Row>(statement: Statement<Params, Row>, params: Params): Promise<Row[]> => {
    const compiled = statement.compile("postgres");
    return query<Row>(compiled.sql, compiled.bind(params));
  };
  return {
    all,
    first: async (statement, params) => (await all(statement, params))[0],
    run: async (statement, params) => void (await all(statement, params)),
  };
}

function migrate(db: Kysely<unknown>, schemas: Schema[]): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    await sql.raw(takeLock("migrations")).execute(transaction);
    await sql`create table if not exists versions (name text primary key, version integer not null)`.execute(
      transaction,
    );
    const { rows } = await sql<{ name: string; version: number }>`select * from versions`.execute(transaction);
    for (const schema of schemas) {
      const version = rows.find((row) => row.name === schema.name)?.version ?? 0;
      refuseNewer(schema, version, "The database");
      await runSteps(schema, version, transaction, "postgres");
      await sql`insert into versions values (${schema.name}, ${schema.steps.length})
        on conflict (name) do update set version = excluded.version`.execute(transaction);
    }
  });
}
