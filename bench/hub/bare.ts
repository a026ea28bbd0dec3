import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import pg from "pg";

// The floor: an HTTP route that takes or frees a lock in one transaction, with no account, agent, queue or log.

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, options: process.env.DATABASE_OPTIONS });
await pool.query("create table if not exists bare_locks (path text primary key, agent text not null)");
const take = "insert into bare_locks values ($1, $2) on conflict do nothing";
const free = "delete from bare_locks where path = $1 and agent = $2";

const server = createServer(async (request, response) => {
  const { filePath, agentId } = Object(await json(request));
  const isTake = request.url?.endsWith("propose_file_access");
  const client = await pool.connect();
  await client.query("begin");
  const { rowCount } = await client.query({
    name: `${isTake}`,
    text: isTake ? take : free,
    values: [filePath, agentId],
  });
  await client.query("commit");
  client.release();
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify({ status: rowCount ? (isTake ? "GRANTED" : "RELEASED") : "REFUSED" }));
});
server.listen(0, "127.0.0.1", () => console.log(JSON.stringify(server.address())));
