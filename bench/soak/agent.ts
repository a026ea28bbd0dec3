import { messageOf } from "@axis/core/errors";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import type { StdioServer } from "../stdio.ts";
import { FILES, FOLDERS, filesOf, type History, LAST_LINE } from "./history.ts";

interface Reply {
  status?: string;
  jobId: string;
  job: { id: string; files: string[] };
}

/** One life of one agent: it makes random calls, and writes down what it is promised. */
export class SoakAgent {
  readonly #held = new Map<string, number>();
  #job?: string;
  #isKilled = false;

  constructor(
    private readonly id: number,
    private readonly name: string,
    readonly server: StdioServer,
    private readonly history: History,
    private readonly random: RandomGenerator,
  ) {}

  /** Works until the history has this many calls, or it is killed. */
  async work(calls: number): Promise<void> {
    const moves = [this.#lock, this.#lock, this.#lock, this.#release, this.#release, this.#write, this.#write];
    moves.push(this.#post, this.#claim, this.#claim, this.#endJob, this.#endJob, this.#note, this.#look);
    while (this.history.calls < calls && !this.#isKilled) {
      await this.#pick(moves)().catch((error: unknown) => this.#isKilled || this.history.errors.push(messageOf(error)));
    }
    this.#letGo();
  }

  kill(): void {
    this.#isKilled = true;
    this.#letGo();
    process.kill(this.server.pid, "SIGKILL");
  }

  readonly #lock = async (): Promise<void> => {
    const paths = this.#oneIn(20) ? [`${this.#pick(FOLDERS)}/**`] : this.#someFiles();
    const waitSeconds = this.#oneIn(8) ? 0.05 : 0;
    const { status } = await this.#call("propose_file_access", { filePaths: paths, intent: "soak", waitSeconds });
    if (status === "GRANTED") this.#hold(paths);
  };

  readonly #release = async (): Promise<void> => {
    this.#letGo();
    await this.#call("release_file_access", { all: true });
  };

  readonly #write = async (): Promise<void> => {
    const path = this.#pick(this.#held.size > 0 ? [...this.#held.keys()] : FILES);
    const line = `${this.id}.${this.history.calls}\n`;
    const { status } = await this.#call("guarded_write", {
      filePath: path,
      edits: [{ old: LAST_LINE, new: line + LAST_LINE }],
    });
    if (status === "WRITTEN") this.history.lines.push({ path, line });
  };

  readonly #post = async (): Promise<void> => {
    const recent = [...this.history.jobs.keys()].slice(-10);
    const dependencies = recent.length > 0 && this.#oneIn(3) ? [this.#pick(recent)] : [];
    const { jobId } = await this.#call("post_job", { title: "soak", dependencies, files: this.#someFiles().slice(1) });
    this.history.jobs.set(jobId, dependencies);
  };

  readonly #claim = async (): Promise<void> => {
    if (this.#job) return this.#endJob();
    const { status, job } = await this.#call("claim_next_job", {});
    if (status !== "CLAIMED") return;
    this.#job = job.id;
    this.#hold(job.files);
  };

  readonly #endJob = async (): Promise<void> => {
    const jobId = this.#job;
    if (!jobId) return this.#claim();
    this.#job = undefined;
    this.#letGo();
    const { status } = await this.#call(this.#oneIn(5) ? "release_job" : "complete_job", { jobId });
    if (status === "COMPLETED") this.history.completions.push(jobId);
    else if (status !== "RELEASED") throw new Error(`${this.name} lost job ${jobId} while it was alive: ${status}`);
  };

  readonly #note = async (): Promise<void> => {
    const text = `note ${this.id}.${this.history.calls}`;
    await this.#call("update_shared_context", { text });
    this.history.notes.push(text);
  };

  readonly #look = async (): Promise<void> => {
    await this.#call(this.#pick(["list_locks", "list_agents", "list_jobs", "get_shared_context"]), { limit: 10 });
  };

  async #call(tool: string, args: object): Promise<Reply> {
    this.history.calls++;
    return JSON.parse(await this.server.call(tool, { agentId: this.name, ...args }));
  }

  #hold(paths: string[]): void {
    // A reply can still arrive from a process that has just been killed.
    if (this.#isKilled) return;
    for (const file of paths.flatMap(filesOf)) if (!this.#held.has(file)) this.#held.set(file, performance.now());
  }

  #letGo(): void {
    for (const [path, from] of this.#held)
      this.history.tenures.push({ agent: this.id, path, from, until: performance.now() });
    this.#held.clear();
  }

  #someFiles(): string[] {
    return [...new Set([this.#pick(FILES), ...(this.#oneIn(2) ? [this.#pick(FILES)] : [])])];
  }

  #oneIn(chances: number): boolean {
    return uniformInt(this.random, 1, chances) === 1;
  }

  #pick<Item>(items: Item[]): Item {
    const item = items[uniformInt(this.random, 0, items.length - 1)];
    if (item === undefined) throw new Error("There is nothing to pick from.");
    return item;
  }
}
