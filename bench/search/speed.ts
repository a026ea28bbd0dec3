// Times search through the MCP server, beside ripgrep and semble's MCP server.
// Usage: speed CORPORA LABELS [--semble BIN] [--only flask,go] [--semble-on flask,tokio,go]

import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { rgPath } from "@vscode/ripgrep";
import { labelledCorpora } from "./labels.ts";
import { type Server, scratchFolder, startAxis, startSemble } from "./servers.ts";

/** What ripgrep scans for, and the first search asks. */
const THREE_WORDS = ["socket", "timeout", "retry"];
const QUERIES = 200;
const REPEATS = 3;

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    semble: { type: "string" },
    only: { type: "string", default: "flask,tokio,go,linux" },
    "semble-on": { type: "string", default: "flask,tokio,go" },
  },
});
const [corpora, labelFolder] = positionals;
if (!corpora || !labelFolder) throw new Error("Give the folder of corpora and the folder of labels.");

// Spread over all the labels, and each asked once, so that no cache of answers could help.
const labelled = labelledCorpora(corpora, labelFolder).flatMap(({ labels }) => labels.map(({ query }) => query));
const everyNth = (offset: number): string[] =>
  labelled.filter((_, at) => at % Math.floor(labelled.length / QUERIES) === offset).slice(0, QUERIES);
const [warmUp, queries] = [everyNth(0), everyNth(1)];

const quantile = (times: number[], share: number): number =>
  times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))] ?? Number.NaN;

async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function median(measure: () => Promise<number>): Promise<number> {
  const times: number[] = [];
  while (times.length < REPEATS) times.push(await measure());
  return quantile(times, 0.5);
}

async function warmTimes(server: Server): Promise<number[]> {
  for (const query of warmUp) await server.search(query);
  const times: number[] = [];
  for (const query of queries) times.push(await timed(() => server.search(query)));
  return times;
}

async function firstAnswer(root: string, home: string, source: string): Promise<number> {
  const server = await startAxis(root, home);
  let reply = "";
  const ms = await timed(async () => {
    reply = await server.search(THREE_WORDS.join(" "));
  });
  await server.close();
  if (JSON.parse(reply).source !== source) throw new Error(`The first answer did not come from ${source}.`);
  return ms;
}

/** Builds the index, watching the server's memory and locking a file all the while. */
async function buildIndex(server: Server): Promise<{ ms: number; megabytes: number; locks: number[] }> {
  const lock = (): Promise<string> => server.call("propose_file_access", { filePath: "bench.txt", intent: "timing" });
  await lock();
  const built = { ms: 0, megabytes: 0, locks: [0] };
  const building = timed(() => server.call("index_codebase", {})).then((ms) => {
    built.ms = ms;
  });
  while (await Promise.race([building, sleep(50, true)])) {
    built.megabytes = Math.max(built.megabytes, server.megabytes());
    built.locks.push(await timed(lock));
  }
  return built;
}

function bytesIn(folder: string): number {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== ".git")
    .reduce((sum, entry) => {
      const path = join(folder, entry.name);
      return sum + (entry.isDirectory() ? bytesIn(path) : entry.isFile() ? statSync(path).size : 0);
    }, 0);
}

async function timeSemble(bin: string, root: string): Promise<{ index: number; times: number[] }> {
  const server = await startSemble(bin, root);
  // It loads its model in the background, which is not indexing.
  await sleep(2000);
  const index = await timed(() => server.search(THREE_WORDS.join(" ")));
  const times = await warmTimes(server);
  await server.close();
  return { index, times };
}

for (const name of values.only.split(",")) {
  const root = resolve(corpora, name);
  const ripgrep = (): unknown =>
    execFileSync(rgPath, ["-il", ...THREE_WORDS.map((word) => `-e${word}`), "."], { cwd: root, maxBuffer: 1e9 });
  ripgrep();
  const scan = await median(() => timed(ripgrep));
  const cold = await median(() => firstAnswer(root, scratchFolder(), "ripgrep"));

  const home = scratchFolder();
  const server = await startAxis(root, home);
  const index = await buildIndex(server);
  const times = await warmTimes(server);
  const serving = server.megabytes();
  await server.close();
  const restarted = await median(() => firstAnswer(root, home, "index"));
  const disk = bytesIn(join(home, "search"));
  const semble =
    values.semble && values["semble-on"].split(",").includes(name) ? await timeSemble(values.semble, root) : undefined;

  const isLinux = name === "linux";
  const figure = (value: number, unit = ""): string => `${Number(value.toPrecision(3))} ${unit}`.trim();
  const inScans = (ms: number, target: string): object => ({
    axis: figure(ms, "ms"),
    beside: figure(ms / scan, "scans"),
    target,
  });
  const faster = (ms: number, rival: number | undefined, than: string, target: string): object => ({
    axis: figure(ms, "ms"),
    beside: rival ? `${figure(rival / ms)} × faster than ${than} (${figure(rival, "ms")})` : "",
    target: rival ? target : "",
  });
  const warm = (share: number): object =>
    isLinux && !semble
      ? faster(quantile(times, share), scan, "a scan", "40 ×")
      : faster(quantile(times, share), semble && quantile(semble.times, share), "semble", "2 ×");
  console.log(`\n${name}: ${figure(bytesIn(root) / 1e6, "MB")}; one ripgrep scan takes ${figure(scan, "ms")}`);
  console.table({
    "warm query, p50": warm(0.5),
    "warm query, p95": warm(0.95),
    "full index": semble ? faster(index.ms, semble.index, "semble", "2 ×") : inScans(index.ms, isLinux ? "15" : ""),
    "index on disk": {
      axis: figure(disk / 1e6, "MB"),
      beside: figure(disk / bytesIn(root), "of the source"),
      target: isLinux ? "0.33" : "",
    },
    "first answer, no index": inScans(cold, "2, plus start-up"),
    "first answer, new server": inScans(restarted, isLinux ? "1" : ""),
    "memory, serving": { axis: figure(serving, "MB"), beside: "", target: isLinux ? "200 MB" : "" },
    "memory, indexing": {
      axis: figure(Math.max(index.megabytes, serving), "MB"),
      beside: "",
      target: isLinux ? "600 MB" : "",
    },
    "lock while indexing, p99": { axis: figure(quantile(index.locks, 0.99), "ms"), beside: "", target: "" },
  });
}
