import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

/** A search server behind a real MCP client. */
export interface Server {
  call(name: string, args: Record<string, unknown>): Promise<string>;
  search(query: string): Promise<string>;
  /** What it and the processes that it started have in memory now, in MB. Linux only. */
  megabytes(): number;
  close(): Promise<void>;
}

const PATIENCE_MS = 3_600_000;

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "axis-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function startAxis(root: string, home: string): Promise<Server> {
  const bin = resolve("packages/axis-server/dist/axis-server.js");
  return start(process.execPath, [bin, root], { AXIS_HOME: home }, (query) => ["search_codebase", { query }]);
}

/** `SEMBLE_MODEL_NAME` is passed on, for where its own model cannot be downloaded. */
export function startSemble(bin: string, root: string): Promise<Server> {
  const model = process.env.SEMBLE_MODEL_NAME;
  const env = { SEMBLE_CACHE_LOCATION: scratchFolder(), ...(model && { SEMBLE_MODEL_NAME: model }) };
  return start(bin, [], env, (query) => ["search", { query, repo: root, top_k: 10 }]);
}

async function start(
  command: string,
  args: string[],
  env: Record<string, string>,
  searchCall: (query: string) => [string, Record<string, unknown>],
): Promise<Server> {
  const transport = new StdioClientTransport({ command, args, env, stderr: "ignore" });
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(transport);
  const call: Server["call"] = async (name, given) => {
    const { content, isError } = await client.callTool({ name, arguments: given }, undefined, { timeout: PATIENCE_MS });
    const text: string = Array.isArray(content) ? content[0].text : "";
    if (isError || !text.startsWith("{")) throw new Error(`${name} failed: ${text}`);
    return text;
  };
  return {
    call,
    search: (query) => call(...searchCall(query)),
    megabytes: () => residentBytes(String(transport.pid)) / 1e6,
    close: () => client.close(),
  };
}

function residentBytes(pid: string): number {
  try {
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) * 1024;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + residentBytes(child), own);
  } catch {
    // It ended meanwhile.
    return 0;
  }
}
