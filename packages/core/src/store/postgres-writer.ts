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
export function takeLock(name: string): string {
  return `select pg_advisory_xact_lock(${createHash("sha256").update(name).digest().readUIntBE(0, 6)})`;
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

  /** A write that throws undoes the others too, so they are then run again without it. */
  async #commit(connection: PostgresConnection, project: string, batch: Write[]): Promise<void> {
    const transaction = await this.#begin(connection, project);
    const done: (() => void)[] = [];
    try {
      for (const write of batch) done.push(await write.run(transaction));
      await transaction.settle();
    } catch (error) {
      await connection.script("rollback");
      const refusal = await transaction.settle().catch((cause: unknown) => ({ cause }));
      // Nobody awaited the statement that the database refused, so it may be any write's.
      const culprit = refusal ? batch.length === 1 && batch[0] : batch[done.length];
      if (culprit) culprit.fail(refusal ? refusal.cause : error);
      const again = culprit
        ? [batch.slice(0, batch.indexOf(culprit)), batch.slice(batch.indexOf(culprit) + 1)]
        : batch.map((write) => [write]);
      for (const part of again) if (part.length > 0) await this.#commit(connection, project, part);
      return;
    }
    await transaction.commit();
    for (const handOver of done) handOver();
  }

  async #begin(
    connection: PostgresConnection,
    project: string,
  ): Promise<Transaction & { settle(): Promise<void>; commit(): Promise<unknown> }> {
    const [time] = await connection.script<{ now: number }>(
      `begin; set local idle_in_transaction_session_timeout = ${HANG_MS}; ${takeLock(project)};
      ${SELECT_NOW}`,
    );
    const queries = queriesOver((text, values) => connection.query(text, values));
    const unawaited: Promise<void>[] = [];
    let durability = "set local synchronous_commit = off;";
    let notification = "";
    return {
      ...queries,
      // It travels with the next statement that is awaited, which saves a round trip.
      run: async (statement, params) => {
        const running = queries.run(statement, params);
        running.catch(() => {});
        unawaited.push(running);
      },
      now: this.clock?.() ?? Number(time?.now),
      persist: () => {
        durability = "";
      },
      announce: () => {
        notification ||= `notify ${CHANNEL}, '${encodeURIComponent(project).replaceAll("'", "%27")}';`;
      },
      settle: async () => void (await Promise.all(unawaited)),
      commit: () => connection.script(`${durability}${notification}commit`),
    };
  }
}
