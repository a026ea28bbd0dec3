import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const { AXIS_TEST_POSTGRES_BIN, PATH = "" } = process.env;

/** The folder of PostgreSQL's programs, if this machine has them. */
export const postgresBin = (
  AXIS_TEST_POSTGRES_BIN ? [AXIS_TEST_POSTGRES_BIN] : ["/opt/axis-ci/postgres/bin", ...PATH.split(delimiter)]
).find((folder) => existsSync(join(folder, "initdb")));

/** For `context.skip`. */
export const NEEDS_POSTGRES = "needs a PostgreSQL server: set AXIS_TEST_POSTGRES_BIN";

/**
 * A real server of its own, on a socket in a scratch folder. `newDatabase()` gives the URL of an empty database;
 * `halt()` and `resume()` are an outage; `stop()` removes it all. Only a benchmark needs it `durable`.
 */
export async function startPostgres({ durable = false } = {}) {
  const bin = postgresBin ?? "";
  if (!bin) throw new Error(`This ${NEEDS_POSTGRES}.`);
  const dir = mkdtempSync(join(tmpdir(), "axis-pg-"));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;
  if (user) chownSync(dir, user.uid, user.gid);
  const options = { ...user, cwd: dir, env: { PATH, LC_ALL: "C" } };
  const run = (program: string, ...args: string[]) =>
    execFileSync(join(bin, program), args, { ...options, stdio: "pipe" });
  run("initdb", "-D", "data", "-U", "axis", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");

  let server: ChildProcess;
  let databases = 0;
  const abandon = () => server.kill("SIGQUIT");
  async function resume() {
    const settings = ["-k", dir, "-c", "listen_addresses=", "-c", `fsync=${durable}`];
    server = spawn(join(bin, "postgres"), ["-D", "data", ...settings], options);
    process.once("exit", abandon);
    let log = "";
    await new Promise<void>((resolve, reject) => {
      server.once("exit", () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
      server.stderr?.on("data", (text) => {
        log = (log + text).slice(-10_000);
        if (log.includes("ready to accept connections")) resolve();
      });
    });
  }
  async function halt() {
    process.off("exit", abandon);
    if (server.exitCode === null && server.kill("SIGINT")) await once(server, "exit");
  }
  await resume();

  return {
    pid: () => server.pid,
    halt,
    resume,
    newDatabase() {
      const name = `axis_${++databases}`;
      run("createdb", "-h", dir, "-U", "axis", name);
      return `postgresql://axis@/${name}?host=${encodeURIComponent(dir)}`;
    },
    async stop() {
      await halt();
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
