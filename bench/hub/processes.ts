import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import pg from "pg";
import { scratchFolder } from "../measure.ts";
import { bin } from "../stdio.ts";

export interface HttpServer {
  url: string;
  pid: number;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Starts a program that prints `{"port": …}` once it listens. */
export async function startHttp(args: string[], env: Record<string, string>): Promise<HttpServer> {
  const child = spawn(process.execPath, args, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "ignore"] });
  const abandon = (): boolean => child.kill("SIGKILL");
  process.once("exit", abandon);
  const ended = once(child, "exit");
  const [line] = await Promise.race([once(child.stdout, "data"), ended]);
  if (!Buffer.isBuffer(line)) throw new Error(`${args.join(" ")} did not start.`);
  return {
    url: `http://127.0.0.1:${JSON.parse(line.toString()).port}`,
    pid: child.pid ?? 0,
    async stop(signal = "SIGTERM") {
      process.off("exit", abandon);
      child.kill(signal);
      await ended;
    },
  };
}

const hubEnv = (database: string): Record<string, string> => ({
  AXIS_HOME: scratchFolder(),
  AXIS_DATABASE_URL: database,
  AXIS_RATE_LIMIT_PER_MINUTE: "10000000",
});

export function startHubProcess(database: string): Promise<HttpServer> {
  return startHttp([bin("axis.js"), "serve", "--json", "--port", "0"], hubEnv(database));
}

export function createKey(database: string, user = "sam"): string {
  const args = [bin("axis.js"), "admin", "create-key", "--org", "bench", "--user", `${user}@example.com`];
  return execFileSync(process.execPath, args, { env: hubEnv(database), encoding: "utf8" }).trim();
}

export async function query<Row extends object>(database: string, text: string): Promise<Row[]> {
  const client = await new pg.Client(database).connect();
  return (await client.query<Row>(text).finally(() => client.end())).rows;
}

/** The processor time that a process and its children, living or not, have used so far. Linux only. */
export function cpuMs(pid: number | string): number {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const ticks = stat
      .slice(stat.lastIndexOf(")") + 2)
      .split(" ")
      .slice(11, 15)
      .map(Number);
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return [...ticks.map((each) => each * 10), ...children.map(cpuMs)].reduce((sum, each) => sum + each);
  } catch {
    return 0;
  }
}
