// Times memory beside its baselines: retrieval against code search, and locks with memory on against locks with it off.
// Usage: npx tsx bench/memory/run.ts [FILES]

import { spawnSync } from "node:child_process";
import { encode } from "gpt-tokenizer";
import { figure, median, printTable, scratchFolder, scratchRepo, timed } from "../measure.ts";
import { bin } from "../processes.ts";
import { type StdioServer, startAxis } from "../stdio.ts";
import { corpusOf } from "./corpus.ts";

type Pair = [(round: number) => unknown, (round: number) => unknown];

const size = Number(process.argv[2] ?? 10_000);
const { code, memories, queries } = corpusOf(size);
const sources = Object.keys(code);
const rows: string[][] = [];

/** Takes turns, so that both feel the same load. */
async function compare(name: string, rounds: number, pair: Pair, target = ""): Promise<void> {
  const times: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    for (const side of round % 2 ? ([0, 1] as const) : ([1, 0] as const))
      times[side].push(await timed(() => pair[side](round)));
  }
  const [ours, baseline] = [median(times[0]), median(times[1])];
  rows.push([name, figure(ours, "ms"), figure(baseline, "ms"), `${figure(ours / baseline)} ×`, target]);
}

/** The same code with memory on and with it off. Each has its own `AXIS_HOME`. */
const place = (files: Record<string, string>) => ({ root: scratchRepo(files), env: { AXIS_HOME: scratchFolder() } });
const on = place({ ...code, ...memories, ".axis/axis.json": '{"toolsets":["memory"]}' });
const off = place({ ...code, ".axis/axis.json": "{}" });
const [withMemory, without] = await Promise.all([startAxis(on.root, on.env), startAxis(off.root, off.env)]);

function run({ root, env }: typeof on, name: string, args: string[], input?: string): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, [bin(name), ...args], { cwd: root, env, input });
  if (status !== 0) throw new Error(`${name} failed: ${stderr}`);
  return String(stdout);
}

function having(text: string, reply: string): void {
  if (!reply.includes(text)) throw new Error(`Expected ${text} in: ${reply}`);
}

const query = (round: number): string => queries[round % queries.length] ?? "";
const retrieve = async (round: number): Promise<void> =>
  having("snippet", await withMemory.call("retrieve", { query: query(round) }));
const search = async (round: number): Promise<void> =>
  having('"source":"index"', await without.call("search_codebase", { query: query(round) }));

await compare("First retrieve, with nothing indexed / index_codebase", 1, [
  retrieve,
  () => without.call("index_codebase"),
]);
await compare("retrieve / search_codebase", 1000, [retrieve, search], "2 ×");
await compare(
  "axis memory search / axis search",
  11,
  [
    (round) => having("snippet", run(on, "axis.js", ["memory", "search", query(round), "--json"])),
    (round) => having("snippet", run(off, "axis.js", ["search", query(round), "--json"])),
  ],
  "2 ×",
);
await compare("add, then retrieve / guarded_write, then search_codebase", 31, [
  async (round) => {
    await withMemory.call("add", { path: `state/new${round}`, content: query(round) });
    await retrieve(round);
  },
  async (round) => {
    await without.call("propose_file_access", { filePath: `new${round}.ts`, intent: "benchmark" });
    await without.call("guarded_write", { filePath: `new${round}.ts`, content: `// ${query(round)}` });
    await search(round);
  },
]);

const LOCKS = Math.min(1000, size >> 1);
const lock = (server: StdioServer, expected: string) => async (round: number) =>
  having(expected, await server.call("propose_file_access", { filePath: sources[round], intent: "benchmark" }));
await compare("Lock that brings a memory / memory off", LOCKS, [
  lock(withMemory, "From memory"),
  lock(without, "GRANTED"),
]);
await compare("Lock with nothing new / memory off", LOCKS, [lock(withMemory, "GRANTED"), lock(without, "GRANTED")]);

const hook = (where: typeof on, expected: string) => (round: number) => {
  const edit = { tool_name: "Edit", tool_input: { file_path: `${where.root}/${sources[LOCKS + round]}` } };
  const input = JSON.stringify({ hook_event_name: "PreToolUse", session_id: "bench", cwd: where.root, ...edit });
  having(expected, run(where, "axis-hook.cjs", ["claude"], input));
};
await compare("Edit hook that brings a memory / memory off", 41, [hook(on, "From memory"), hook(off, "")]);
await compare("Edit hook with nothing new / memory off", 41, [hook(on, ""), hook(off, "")]);
const prompt = (where: typeof on) => () =>
  run(where, "axis-hook.cjs", ["claude"], JSON.stringify({ hook_event_name: "UserPromptSubmit", session_id: "bench" }));
await compare("Prompt hook, which looks for edits by hand / memory off", 21, [prompt(on), prompt(off)]);

const tokens = async ({ client }: StdioServer): Promise<number> =>
  encode(JSON.stringify((await client.listTools()).tools)).length;
rows.push(["The toolset, in tokens", String((await tokens(withMemory)) - (await tokens(without))), "", "", "1,200"]);
await Promise.all([withMemory.close(), without.close()]);
printTable([
  [`With ${figure(size)} memories and as many source files`, "memory", "baseline", "ratio", "at most"],
  ...rows,
]);
