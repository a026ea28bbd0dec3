import { Socket } from "node:net";
import pg from "pg";
import { AxisError, codeOf, messageOf } from "../errors.ts";
import { flightsOn } from "./pg-flight.ts";
import type { PostgresConnection, PostgresSource } from "./postgres-source.ts";

const CONNECT_MS = 10_000;
/** After a failover the old server may say nothing at all, and a whole board would wait behind that one connection. */
const SILENCE_MS = 60_000;
const RELISTEN_MS = 1000;

/** A PostgreSQL server, as the store's source. */
export function pgSource(connectionString: string): PostgresSource {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const config = {
    connectionString,
    types,
    keepAlive: true,
    keepAliveInitialDelayMillis: CONNECT_MS,
    connectionTimeoutMillis: CONNECT_MS,
    fallback_application_name: "axis",
  };
  // A connection that breaks also fails its queries, and the pool replaces it.
  const pool = new pg.Pool(config)
    .on("error", () => {})
    .on("connect", (client) => {
      const { stream } = client.on("error", () => {}).connection;
      stream.on("timeout", () => stream.destroy(new Error(`it was silent for ${SILENCE_MS / 1000} s`)));
    });
  const connections = new WeakMap<pg.PoolClient, PostgresConnection>();
  const connectionOver = (client: pg.PoolClient): PostgresConnection => {
    const flights = connections.get(client) ?? flightsOn(client, refusedOrLost);
    connections.set(client, flights);
    return flights;
  };
  const connect = (): Promise<pg.PoolClient> => pool.connect().catch(unreachable);
  let stopListening = async (): Promise<void> => {};

  return {
    pool: { connect, end: () => pool.end() },
    borrow: async (work) => {
      const client = await connect();
      const { stream } = client.connection;
      const socket = stream instanceof Socket ? stream.setTimeout(SILENCE_MS) : undefined;
      try {
        const result = await work(connectionOver(client));
        socket?.setTimeout(0);
        client.release();
        return result;
      } catch (error) {
        // It may be broken, or inside a transaction.
        client.release(true);
        throw error;
      }
    },
    listen: async (channel, onMessage) => {
      stopListening = await listen(config, channel, onMessage);
    },
    close: async () => {
      await stopListening();
      await pool.end();
    },
  };
}

/** Listens on a connection of its own, and on a new one whenever that is lost. Gives the way to stop. */
async function listen(
  config: pg.ClientConfig,
  channel: string,
  onMessage: (payload: string) => void,
): Promise<() => Promise<void>> {
  let client: pg.Client;
  let retry: NodeJS.Timeout | undefined;
  const again = (): void => {
    retry = setTimeout(() => start().catch(() => {}), RELISTEN_MS);
  };
  const start = async (): Promise<void> => {
    const fresh = new pg.Client(config).on("error", () => fresh.connection.stream.destroy());
    client = fresh.on("notification", ({ payload = "" }) => onMessage(payload)).once("end", again);
    await fresh.connect();
    await fresh.query(`listen ${channel}`);
  };
  const stop = async (): Promise<void> => {
    clearTimeout(retry);
    await client.off("end", again).end();
  };
  await start().catch((error: unknown) => stop().then(() => unreachable(error)));
  return stop;
}

/** Passes on what the server said about a statement. Anything else is the connection's fault. */
function refusedOrLost(error: unknown): unknown {
  const isRefusal = error instanceof pg.DatabaseError && !/^(08|57P|25P03)/.test(error.code ?? "");
  return isRefusal ? error : unavailable(error);
}

function unreachable(error: unknown): never {
  throw unavailable(error);
}

function unavailable(error: unknown): AxisError {
  return new AxisError(`The database cannot be used now: ${messageOf(error) || codeOf(error)}.`, "unavailable");
}
