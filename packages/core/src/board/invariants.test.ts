import fc from "fast-check";
import { expect, test } from "vitest";
import { describeBoards, TTL, target } from "../../../../testing/boards.ts";

const NAMES = ["ann", "bob", "cat"];
const PATHS = ["a.ts", "src/b.ts", "src/c.ts", "src/**", "resource:db"];
const PRIORITIES = ["critical", "medium", "low"];

const covers = (outer, inner) => outer === inner || (outer === "src/**" && inner.startsWith("src/"));
const clash = (one, other) => covers(one, other) || covers(other, one);

/** The contract's rules for jobs and locks, written as plainly as they can be. */
class Model {
  now = 0;
  locks = [];
  jobs = [];
  heard = new Map();
  claims = 0;

  isStale = (name) => this.now - this.heard.get(name) >= TTL;
  isFree = (name, paths) =>
    !this.locks.some((lock) => lock.name !== name && paths.some((path) => clash(path, lock.path)));
  openJobs = (name) => this.jobs.filter((job) => job.status === "in_progress" && job.name === name);
  isReady = (job) => job.after.every((other) => other.status === "done");
  isClaimable = (job) => job.status === "todo" || (job.status === "in_progress" && this.isStale(job.name));

  pass(ms) {
    this.now += ms;
    this.locks = this.locks.filter((lock) => !this.isStale(lock.name));
  }

  lock(name, paths, job = this.openJobs(name).sort((a, b) => b.claimed - a.claimed)[0], isRefresh = true) {
    if (!this.isFree(name, paths)) return false;
    for (const path of paths) {
      const held = this.locks.find((lock) => lock.path === path);
      if (!held) this.locks.push({ name, path, job });
      else if (isRefresh) held.job ??= job;
    }
    return true;
  }

  claim(name, job) {
    const isOwn = this.openJobs(name).includes(job);
    if (!isOwn && !(this.isClaimable(job) && this.isReady(job) && this.isFree(name, job.files))) return false;
    if (!isOwn) Object.assign(job, { status: "in_progress", name, claimed: ++this.claims });
    this.lock(name, job.files, job, false);
    return true;
  }

  next(name) {
    const ready = this.jobs.filter((job) => this.isClaimable(job) && this.isReady(job) && this.isFree(name, job.files));
    return ready.sort((a, b) => a.urgency - b.urgency || (b.poster === name) - (a.poster === name))[0];
  }

  end(job, status) {
    const holder = job.status === "in_progress" ? job.name : undefined;
    job.status = status;
    const others = this.openJobs(holder).sort((a, b) => b.claimed - a.claimed);
    this.locks = this.locks.filter((lock) => {
      if (lock.name !== holder || (others.length > 0 && lock.job !== job)) return true;
      lock.job = others.find((other) => other.files.some((path) => clash(path, lock.path)));
      return lock.job !== undefined;
    });
  }
}

/** Each step does one thing to the board and to the model, and gives whether each of them allowed it. */
const steps = {
  lock: async (model, agent, { name, paths }) => [
    (await agent.lock(paths)).status === "GRANTED",
    model.lock(name, paths),
  ],
  release: async (model, agent, { name, paths: [path] }) => {
    const own = model.locks.filter((lock) => lock.name === name && covers(path, lock.path));
    model.locks = model.locks.filter((lock) => !own.includes(lock));
    return [(await agent.release(path)).status === "RELEASED", own.length > 0];
  },
  breakLock: async (model, agent, { paths: [path] }) => {
    const hit = model.locks.filter((lock) => clash(path, lock.path));
    model.locks = model.locks.filter((lock) => !hit.includes(lock));
    return [
      (await agent.ask("forceUnlock", { target: target(path), force: true })).status === "RELEASED",
      hit.length > 0,
    ];
  },
  post: async (model, agent, { name, paths, job, number }) => {
    const [files, after, urgency] = [paths.slice(number % 2), job && number % 5 < 2 ? [job] : [], number % 3];
    const id = await agent.post("job", {
      files,
      priority: PRIORITIES[urgency],
      dependencies: after.map((other) => other.id),
    });
    model.jobs.push({ id, files, after, urgency, poster: name, status: "todo" });
    return [true, true];
  },
  claim: async (model, agent, { name, job }) => [
    (await agent.ask("claimJob", { jobId: job?.id ?? "none" })).status === "CLAIMED",
    job !== undefined && model.claim(name, job),
  ],
  claimNext: async (model, agent, { name }) => {
    const job = model.next(name);
    if (job) model.claim(name, job);
    return [(await agent.ask("claimNextJob")).job?.id, job?.id];
  },
  complete: async (model, agent, { name, job: any }) => {
    const job = model.openJobs(name)[0] ?? any;
    const isOwn = job?.name === name && ["in_progress", "done"].includes(job.status);
    if (isOwn && job.status !== "done") model.end(job, "done");
    return [(await agent.ask("completeJob", { jobId: job?.id ?? "none" })).status === "COMPLETED", isOwn];
  },
  putBack: async (model, agent, { name, job }) => {
    const may = job?.status === "in_progress" && (job.name === name || model.isStale(job.name));
    if (may) model.end(job, "todo");
    return [(await agent.ask("releaseJob", { jobId: job?.id ?? "none" })).status === "RELEASED", may];
  },
  cancel: async (model, agent, { job }) => {
    const may = job !== undefined && job.status !== "done";
    if (may) model.end(job, "cancelled");
    return [(await agent.ask("cancelJob", { jobId: job?.id ?? "none", force: true })).status === "CANCELLED", may];
  },
};

const step = fc.record({
  kind: fc.constantFrom(...Object.keys(steps), "post", "lock", "claimNext"),
  name: fc.constantFrom(...NAMES),
  paths: fc.subarray(PATHS, { minLength: 1, maxLength: 2 }),
  number: fc.nat(1000),
  pause: fc.constantFrom(0, 0, 0, 0, 0, TTL / 3, TTL / 2),
});

describeBoards((newBoard) => {
  test("any history leaves the board as a plain model of the rules says", { timeout: 180_000 }, async () => {
    const property = fc.asyncProperty(fc.array(step, { minLength: 40, maxLength: 60 }), async (history) => {
      const { agent, onlooker, pass, holders } = newBoard();
      const agents = Object.fromEntries(NAMES.map((name) => [name, agent(name)]));
      const model = new Model();
      for (const { kind, pause, ...rest } of history) {
        pass(pause);
        model.pass(pause);
        model.heard.set(rest.name, model.now);
        const job = model.jobs[rest.number % model.jobs.length];
        const [actual, expected] = await steps[kind](model, agents[rest.name], { ...rest, job });
        expect(actual, kind).toBe(expected);
        expect(await holders()).toEqual(Object.fromEntries(model.locks.map(({ path, name }) => [path, name])));
      }
      const { jobs } = await onlooker.ask("listJobs", { includeCompleted: true });
      const statuses = (list) => Object.fromEntries(list.map(({ id, status }) => [id, status]));
      expect(statuses(jobs)).toEqual(statuses(model.jobs));
    });
    await fc.assert(property, { numRuns: 15 });
  });
});
