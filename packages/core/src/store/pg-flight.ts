import pg from "pg";
import type { PostgresConnection } from "./postgres-source.ts";

interface Prepared {
  name: string;
  /** Known once it has run on this connection. */
  columns?: { name: string; parse(text: string): unknown }[];
}

interface Command {
  text: string;
  values: unknown[];
  prepared: Prepared;
  rows: never[];
  resolve(rows: never[]): void;
  reject(error: unknown): void;
}

// pg's types leave out the function with which it turns values into parameters.
const { prepareValue } = (pg as unknown as { utils: { prepareValue(value: unknown): unknown } }).utils;

/**
 * Prepared statements on one client, sent in flights: all that were given since this process last waited go out in
 * one packet and come back in one. pg's own pipeline has the server describe and flush each, at twice the cost.
 */
export function flightsOn(client: pg.ClientBase, explain: (error: unknown) => unknown): PostgresConnection {
  const statements = new Map<string, Prepared>();
  let boarding: Command[] = [];
  let isBusy = false;
  const depart = (): void => {
    isBusy = boarding.length > 0;
    if (isBusy) client.query(new Flight(boarding, client, depart));
    boarding = [];
  };
  return {
    query: (text, values) =>
      new Promise((resolve, reject) => {
        const prepared = statements.get(text) ?? { name: `axis_${statements.size}` };
        statements.set(text, prepared);
        boarding.push({ text, values, prepared, rows: [], resolve, reject: (error) => reject(explain(error)) });
        if (!isBusy) process.nextTick(depart);
        isBusy = true;
      }),
  };
}

/** pg calls the `handle` methods with the server's messages, as it does those of a cursor. */
class Flight implements pg.Submittable {
  #done = 0;
  #columns: Prepared["columns"];

  constructor(
    private readonly commands: Command[],
    private readonly client: pg.ClientBase,
    private readonly onLanding: () => void,
  ) {}

  submit(connection: pg.Connection): void {
    connection.stream.cork();
    for (const { text, values, prepared } of this.commands) {
      const { name, columns } = prepared;
      if (!columns) {
        // An earlier flight may have got as far as preparing it.
        connection.close({ type: "S", name }, true);
        connection.parse({ name, text, types: [] }, true);
      }
      connection.bind({ statement: name, values: values as string[], valueMapper: prepareValue }, true);
      if (!columns) connection.describe({ type: "P" }, true);
      connection.execute(null, true);
    }
    connection.sync();
    connection.stream.uncork();
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    this.#columns = fields.map(({ name, dataTypeID }) => ({ name, parse: this.client.getTypeParser(dataTypeID) }));
  }

  handleDataRow({ fields }: { fields: (string | null)[] }): void {
    const command = this.commands[this.#done];
    const row: Record<string, unknown> = {};
    let at = 0;
    for (const { name, parse } of this.#columns ?? command?.prepared.columns ?? []) {
      const text = fields[at++];
      row[name] = typeof text === "string" ? parse(text) : null;
    }
    // The statement knows the type of its rows.
    command?.rows.push(row as never);
  }

  handleCommandComplete(): void {
    const command = this.commands[this.#done++];
    if (command) command.prepared.columns ??= this.#columns ?? [];
    this.#columns = undefined;
  }

  /** The server skips the rest of a flight, and undoes any of it that is not committed. */
  handleError(error: unknown): void {
    for (const { reject } of this.commands) reject(error);
    this.onLanding();
  }

  handleReadyForQuery(): void {
    for (const { resolve, rows } of this.commands) resolve(rows);
    this.onLanding();
  }
}
