import { createHash } from "node:crypto";
import { type PostgresConnection, type PostgresSource, queriesOver } from "./postgres-source.ts";
import type { Clock, Transaction } from "./store.ts";

export const CHANNEL = "axis_changes";
export const SELECT_NOW = "select (extract(epoch from clock_timestamp()) * 1000)::bigint as now";

/** Bounds how long the first of a batch waits for the last, and other processes for the lock. */
const MOST_IN_BATCH = 64;
/** A process that hangs, or is cut off, with the lock in its hands loses it after this long. */
const HANG_MS = 10_000;

interface Write {
  /** Gives the function that hands over its result, for after the commit. */
  run(transaction: Transaction): Promise<() => void>;
  fail(error: unknown): void;
}

// An advisory lock and not a row lock, because it also serves for what has no row yet.
export function lockKey(name: string): number {
  return createHash("sha256").update(name).digest().readUIntBE(0, 6);
}

/**
 * A project's writes take turns whatever is done, so those that are waiting in this process share one transaction:
 * one lock, one commit and one notification for all of them, on one connection.
 */
export class Writer {
  readonly #queues = new Map<string, Write[]>();

  constructor(
    private readonly source: PostgresSource,
    private readonly clock?: Clock,
  ) {}

  write<T>(project: string, work: (transaction: Transaction) => Promise<T>): Promise<T> {
    return new Promise((resolve, fail) => {
      const run: Write["run"] = (transaction) => work(transaction).then((result) => () => resolve(result));
      const queue = this.#queues.get(project);
      if (queue) queue.push({ run, fail });
      else void this.#drain(project, [{ run, fail }]);
    });
  }

  async #drain(project: string, queue: Write[]): Promise<void> {
    this.#queues.set(project, queue);
    while (queue.length > 0) {
      const batch = queue.splice(0, MOST_IN_BATCH);
      try {
        await this.source.borrow((connection) => this.#commit(connection, project, batch));
      } catch (error) {
        for (const write of batch) write.fail(error);
      }
    }
    this.#queues.delete(project);
  }

  /** A write that fails undoes the others too, so they are then run again without it. */
  async #commit(connection: PostgresConnection, project: string, batch: Write[]): Promise<void> {
    const transaction = await begin(connection, project, this.clock);
    const done: (() => void)[] = [];
    try {
      for (const write of batch) done.push(await write.run(transaction));
      await transaction.commit();
    } catch (error) {
      // If the connection is lost this throws, and nothing is run again: the commit may have gone through.
      const refusal = await transaction.rollBack();
      // Nobody awaited the statement that the database refused, so it may be any write's.
      const culprit = refusal || done.length === batch.length ? batch.length === 1 && batch[0] : batch[done.length];
      if (culprit) culprit.fail(refusal ? refusal.error : error);
      const again = culprit
        ? [batch.slice(0, batch.indexOf(culprit)), batch.slice(batch.indexOf(culprit) + 1)]
        : batch.map((write) => [write]);
      for (const part of again) if (part.length > 0) await this.#commit(connection, project, part);
      return;
    }
    for (const handOver of done) handOver();
  }
}

interface OpenTransaction extends Transaction {
  commit(): Promise<void>;
  /** Gives the first failure of a statement that was not awaited. */
  rollBack(): Promise<{ error: unknown } | undefined>;
}

async function begin(connection: PostgresConnection, project: string, clock?: Clock): Promise<OpenTransaction> {
  const [, , , [time]] = await Promise.all([
    connection.query("begin", []),
    connection.query(`set local idle_in_transaction_session_timeout = ${HANG_MS}`, []),
    connection.query("select pg_advisory_xact_lock($1)", [lockKey(project)]),
    connection.query<{ now: number }>(SELECT_NOW, []),
  ]);
  const queries = queriesOver((text, values) => connection.query(text, values));
  const last: (() => Promise<void>)[] = [];
  let latest: Promise<void> | undefined;
  let refusal: { error: unknown } | undefined;
  let persist = false;
  let announce = false;
  /** The statement travels with the next one that is awaited, which saves a round trip. */
  const unawaited = (running: Promise<unknown>): void => {
    latest = running.then(
      () => {},
      (error: unknown) => {
        refusal ??= { error };
      },
    );
  };
  return {
    ...queries,
    run: async (statement, params) => unawaited(queries.all(statement, params)),
    now: clock?.() ?? Number(time?.now),
    beforeCommit: (step) => void last.push(step),
    persist: () => {
      persist = true;
    },
    announce: () => {
      announce = true;
    },
    commit: async () => {
      for (const step of last) await step();
      // Unlike `commit`, this fails in a transaction that has failed.
      const durability = persist ? "select 1" : "set local synchronous_commit = off";
      unawaited(connection.query(durability, []));
      if (announce) unawaited(connection.query("select pg_notify($1, $2)", [CHANNEL, project]));
      await connection.query("commit", []);
      if (refusal) throw refusal.error;
    },
    rollBack: async () => {
      await latest;
      await connection.query("rollback", []);
      return refusal;
    },
  };
}
