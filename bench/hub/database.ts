import pg from "pg";
import { hubEnv } from "../processes.ts";

/** The variables of one more process of the hub that is on this database. */
export function hubOn(database: string): Record<string, string> {
  return hubEnv({ AXIS_DATABASE_URL: database });
}

export async function query<Row extends object>(database: string, text: string): Promise<Row[]> {
  const client = await new pg.Client(database).connect();
  return (await client.query<Row>(text).finally(() => client.end())).rows;
}
