// Times the board through stdio, each measure beside its baseline.
// Usage: npx tsx bench/board/run.ts [start] [calls] [crowd] [waiter] [size]

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { encode } from "gpt-tokenizer";
import { figure, median, percentile, printTable, scratchFolder, timed } from "../measure.ts";
import { bin } from "../processes.ts";
import { type StdioServer, startServer } from "../stdio.ts";
import { busyBoard, expectStatus, FILES, type Fixture } from "./fixture.ts";

type Rows = string[][];

const ms = (value: number): string => figure(value, "ms");
const ratio = (name: string, axis: number, floor: number, most: number): string[] => [
  name,
  ms(axis),
  ms(floor),
  `${figure(axis / floor)} ×`,
  `${most} ×`,
];
const lock = (server: StdioServer, filePath?: string, waitSeconds?: number): Promise<void> =>
  expectStatus(server, "GRANTED", "propose_file_access", { filePath, intent: "benchmark", waitSeconds });
const release = (server: StdioServer, filePath?: string): Promise<void> =>
  expectStatus(server, "RELEASED", "release_file_access", { filePath });
const note = (server: StdioServer): Promise<void> =>
  expectStatus(server, "POSTED", "update_shared_context", { text: "The parser needs its grammar rebuilt first." });

async function start({ root, env }: Fixture): Promise<Rows> {
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "1" } };
  const bare: number[] = [];
  const axis: number[] = [];
  for (let run = 0; run < 31; run++) {
    bare.push(await timed(() => spawnSync(process.execPath, ["-e", "0"], { env })));
    const started = performance.now();
    const server = spawn(process.execPath, [bin("axis-server.js"), root], { env });
    const send = (message: object): boolean =>
      server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
    const replies = createInterface(server.stdout)[Symbol.asyncIterator]();
    send({ id: 1, method: "initialize", params: hello });
    await replies.next();
    send({ method: "notifications/initialized" });
    send({ id: 2, method: "tools/list" });
    if (!JSON.parse((await replies.next()).value).result.tools.length) throw new Error("No tools.");
    axis.push(performance.now() - started);
    server.stdin.end();
    await once(server, "exit");
  }
  return [ratio("spawn to `tools/list`, beside `node -e 0`", median(axis), median(bare), 5)];
}

async function calls(board: Fixture): Promise<Rows> {
  const script = fileURLToPath(new URL("bare-server.ts", import.meta.url));
  const bare = await startServer(process.execPath, [...process.execArgv, script, scratchFolder()]);
  const axis = await board.start();
  const measures: [string, string, (file?: string) => Promise<void>][] = [
    ["lock", "relaxed", (file) => lock(axis, file)],
    ["release", "relaxed", (file) => release(axis, file)],
    ["claim", "durable", () => expectStatus(axis, "CLAIMED", "claim_next_job", {})],
    ["note", "durable", () => note(axis)],
  ];
  const samples = measures.map((): Record<"axis" | "bare", number[]> => ({ axis: [], bare: [] }));
  // The two servers take turns in short runs, so that both meet the same noise.
  for (let round = 0; round < 60; round++) {
    const files = FILES.slice((round * 50) % FILES.length).slice(0, 50);
    for (const [index, [, baseline, call]] of measures.entries()) {
      for (const file of files) samples[index]?.axis.push(await timed(() => call(file)));
      for (const file of files)
        samples[index]?.bare.push(await timed(() => bare.call(baseline, { file, intent: "benchmark" })));
    }
  }
  await Promise.all([axis.close(), bare.close()]);
  return samples.map((each, index) =>
    ratio(`${measures[index]?.[0]}, p50, beside a bare server`, median(each.axis), median(each.bare), 2),
  );
}

async function crowd(board: Fixture): Promise<Rows> {
  const servers = await Promise.all(Array.from({ length: 30 }, board.start));
  await Promise.all(servers.map((server) => server.call("list_locks")));
  const samples: number[] = [];
  const seconds = 15;
  const until = performance.now() + seconds * 1000;
  await Promise.all(
    servers.map(async (server, agent) => {
      for (let call = 0, turn = 0; performance.now() < until; call++) {
        const file = FILES[agent * 20 + (Math.floor(turn / 2) % 20)];
        samples.push(
          await timed(() => (call % 10 === 9 ? note(server) : turn++ % 2 ? release(server, file) : lock(server, file))),
        );
      }
    }),
  );
  await Promise.all(servers.map((server) => server.call("finalize_session").then(server.close)));
  const rest = `p50 ${ms(median(samples))}, worst ${ms(percentile(samples, 1))}, ${figure(samples.length / seconds)} calls/s`;
  return [["30 processes flat out, p99", ms(percentile(samples, 0.99)), "", `no error; ${rest}`, "50 ms"]];
}

async function waiter(board: Fixture): Promise<Rows> {
  let [holder, next] = await Promise.all([board.start(), board.start()]);
  const cpuMs = (): number => Number(readFileSync(`/proc/${next.pid}/schedstat`, "utf8").split(" ")[0]) / 1e6;
  await lock(holder, "turns.ts");
  const samples: number[] = [];
  for (let turn = 0; turn < 100; turn++) {
    const granted = lock(next, "turns.ts", 50);
    await sleep(20);
    samples.push(await timed(() => Promise.all([release(holder, "turns.ts"), granted])));
    [holder, next] = [next, holder];
  }
  const before = cpuMs();
  await next.call("propose_file_access", { filePath: "turns.ts", intent: "benchmark", waitSeconds: 5 });
  const busy = `${figure((cpuMs() - before) / 50)}% of a core while waiting`;
  await Promise.all([holder, next].map((server) => server.call("finalize_session").then(server.close)));
  return [
    [
      "a waiter gets a freed file, p99",
      ms(percentile(samples, 0.99)),
      "",
      `p50 ${ms(median(samples))}; ${busy}`,
      "25 ms",
    ],
  ];
}

async function size(board: Fixture): Promise<Rows> {
  const server = await board.start();
  const { tools } = await server.client.listTools();
  await server.call("get_project_soul");
  await lock(server, "idle.ts");
  await sleep(2000);
  const megabytes = server.megabytes();
  await server.close();
  return [
    [
      `default tool list (${tools.length} tools, o200k)`,
      figure(encode(JSON.stringify(tools)).length, "tokens"),
      "",
      "",
      "3,500",
    ],
    ["memory, idle after its first calls", figure(megabytes, "MB"), "", "", "80 MB"],
  ];
}

const wanted = process.argv.slice(2);
const board = await busyBoard(10_000, 100_000);
const rows: Rows = [["measure", "Axis", "baseline", "result", "target"]];
for (const measure of [start, calls, crowd, waiter, size]) {
  if (wanted.length === 0 || wanted.includes(measure.name)) rows.push(...(await measure(board)));
}
printTable(rows);
