import { Worker } from "node:worker_threads";
import { AxisError, messageOf } from "../../errors.ts";
import type { Counts, Manifest } from "../index/register.ts";
import { WORKER_ENTRY } from "./builders.ts";
import { indexFolderOf, isReady, removeIndexesOfDeletedCheckouts } from "./index-folder.ts";
import type { KeeperReport, KeeperRequest } from "./keeper.ts";
import { type Progress, refresh } from "./refresh.ts";
import type { Tree } from "./tree.ts";

/** How a process keeps a checkout's index current. */
export interface Upkeep {
  /** The index with every change so far in it, or nothing if that cannot be had soon. */
  current(): Promise<Manifest | undefined>;
  /** Looks at every file, and returns when the index is complete. */
  complete(onProgress?: (progress: Progress) => void): Promise<Counts>;
  /** Has the index built in the background, where there is one. */
  build(): void;
  /** Has a segment that could not be read made afresh before the index is next given out. */
  distrust(segment: string): void;
  close(): void;
}

/** For a command, which leaves nothing running: it looks at the disk each time, and builds no index unasked. */
export function upkeepOnDemand(tree: Tree): Upkeep {
  const folder = indexFolderOf(tree);
  const damaged: string[] = [];
  return {
    // An index that cannot be written, on a full disk say, is no reason to fail a search.
    current: async () =>
      isReady(folder)
        ? (await refresh(tree, { tidy: true, damaged: damaged.splice(0) }).catch(() => undefined))?.manifest
        : undefined,
    async complete(onProgress) {
      const { manifest: _, ...counts } = await refresh(tree, { tidy: true }, { onProgress });
      await removeIndexesOfDeletedCheckouts(tree.home);
      return counts;
    },
    build() {},
    distrust: (segment) => damaged.push(segment),
    close() {},
  };
}

interface Waiter {
  id: number;
  /** It waits for long work too. */
  isPatient: boolean;
  settle(report: KeeperReport): void;
}

/** Some changes raise no event: those on a network drive, and to the user's global ignore file. */
const RECHECK_MS = 60_000;
const RETRY_MS = 10_000;

/** For a server: a keeper thread watches and writes, and while nothing changes a search costs it nothing. */
export class ResidentUpkeep implements Upkeep {
  private readonly changes = new Int32Array(new SharedArrayBuffer(4));
  private keeper?: Worker;
  private latest?: KeeperReport;
  /** The last index reported, which holds for as long as nothing changes, whatever the keeper is busy with. */
  private known?: Extract<KeeperReport, { status: "current" }>;
  private latestAt = 0;
  private checkedAt = 0;
  private waiters: Waiter[] = [];
  private requests = 0;
  private isClosed = false;
  /** Only an answer to this request or a later one will do. */
  private leastId = 0;

  constructor(private readonly tree: Tree) {}

  async current(): Promise<Manifest | undefined> {
    const { latest, known } = this;
    if (known && known.id >= this.leastId && known.changes === Atomics.load(this.changes, 0)) {
      if (performance.now() - this.checkedAt > RECHECK_MS) this.send({ thorough: true });
      return known.result.manifest;
    }
    if (latest?.status === "behind" || this.hasJustFailed()) return undefined;
    if (!this.keeper && !isReady(indexFolderOf(this.tree))) return undefined;
    const report = await this.ask({}, false);
    return report.status === "current" ? report.result.manifest : undefined;
  }

  async complete(): Promise<Counts> {
    const report = await this.ask({ thorough: true }, true);
    if (report.status !== "current") {
      throw new AxisError(
        `The index could not be written: ${report.status === "failed" && report.message}`,
        "unavailable",
      );
    }
    const { manifest: _, ...counts } = report.result;
    return counts;
  }

  build(): void {
    if (!this.keeper && !this.isClosed && !this.hasJustFailed()) this.send({});
  }

  distrust(segment: string): void {
    this.leastId = this.send({ damaged: [segment] });
  }

  close(): void {
    this.isClosed = true;
    void this.keeper?.terminate();
  }

  private hasJustFailed(): boolean {
    return this.latest?.status === "failed" && performance.now() - this.latestAt < RETRY_MS;
  }

  private ask(request: Omit<KeeperRequest, "id">, isPatient: boolean): Promise<KeeperReport> {
    const id = this.send(request);
    this.keeper?.ref();
    return new Promise((settle) => this.waiters.push({ id, isPatient, settle }));
  }

  private send(request: Omit<KeeperRequest, "id">): number {
    if (request.thorough || !this.keeper) this.checkedAt = performance.now();
    this.keeper ??= this.start();
    this.keeper.postMessage({ ...request, id: ++this.requests });
    return this.requests;
  }

  private start(): Worker {
    const keeper = new Worker(WORKER_ENTRY, {
      workerData: { tree: this.tree, changes: this.changes },
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    });
    let message = "its thread ended";
    keeper.on("message", (report: KeeperReport) => this.receive(report));
    keeper.on("error", (error) => {
      message = messageOf(error);
    });
    keeper.on("exit", () => {
      this.keeper = undefined;
      this.receive({ status: "failed", id: this.requests, message });
    });
    keeper.unref();
    return keeper;
  }

  private receive(report: KeeperReport): void {
    this.latest = report;
    if (report.status !== "behind") this.known = report.status === "current" ? report : undefined;
    this.latestAt = performance.now();
    const isAnswered = ({ id, isPatient }: Waiter): boolean =>
      report.status === "behind" ? !isPatient : id <= report.id;
    for (const waiter of this.waiters.filter(isAnswered)) waiter.settle(report);
    this.waiters = this.waiters.filter((waiter) => !isAnswered(waiter));
    if (this.waiters.length === 0) this.keeper?.unref();
  }
}
