import type { Target } from "../lock-key.ts";
import type { JobRow } from "../store/tables/board.ts";
import { clip, count, some } from "../wording.ts";
import { jobsWithIds } from "./dependencies.ts";
import { record, tell } from "./events.ts";
import { countJobs, type HistoryEntry, historyOf, jobsInStatus } from "./job-list.ts";
import { findJob, isFinished, type JobView, jobLabel, jobView, noSuchJob, saveJob, targetsOf } from "./job-table.ts";
import { grant, type Lock } from "./lock-table.ts";
import { type Denial, deny } from "./locks.ts";
import { nextJob } from "./next-job.ts";
import { survey } from "./obstacles.ts";
import { leaveQueues } from "./queue.ts";
import { sweep } from "./sweep.ts";
import { actor, type Refusal, refuse, type Turn } from "./turn.ts";

/** What became of a job that the claimed one waited for. */
export interface Prerequisite {
  id: string;
  title: string;
  outcome: string | null;
  branch: string | null;
  commit: string | null;
}

export interface Claimed {
  status: "CLAIMED";
  job: JobView;
  completionKey: string;
  /** What was locked with it. */
  targets: Target[];
  /** What its earlier holders left behind. */
  handover?: HistoryEntry[];
  dependencyOutcomes?: Prerequisite[];
  message?: string;
}

type Blocked = Refusal<"BLOCKED_BY_DEPENDENCIES"> & { unmet: string[] };
export type ClaimResult = Claimed | Denial | Blocked | Refusal<"ALREADY_CLAIMED" | "NOT_AVAILABLE">;
type NoJobs = Refusal<"NO_JOBS_AVAILABLE"> & { heldBack: { id: string; title: string; reason: string }[] };

export async function claimJob(turn: Turn, { jobId }: { jobId: string }): Promise<ClaimResult | Refusal<"NOT_FOUND">> {
  actor(turn);
  await sweep(turn);
  const job = await findJob(turn, jobId);
  return job ? claim(turn, job) : noSuchJob(jobId);
}

export async function claimNextJob(turn: Turn): Promise<Claimed | NoJobs> {
  actor(turn);
  const next = await nextJob(turn);
  const job = next && (await findJob(turn, next.id));
  const result = job && (await claim(turn, job));
  if (result?.status === "CLAIMED") return result;
  turn.pending = true;
  return turn.mayWait ? { status: "NO_JOBS_AVAILABLE", message: "", heldBack: [] } : whyNoJobs(turn);
}

/** Takes a job and locks its files, in one step. */
export async function claim(turn: Turn, job: JobRow): Promise<ClaimResult> {
  const agent = actor(turn);
  const isOwn = job.status === "in_progress" && job.agent === agent.id;
  if (isFinished(job)) return refuse("NOT_AVAILABLE", `Job ${job.id} is ${job.status}. Try claim_next_job.`);
  if (job.status === "in_progress" && !isOwn && !job.stale) {
    return refuse("ALREADY_CLAIMED", `${job.agentName} is working on ${jobLabel(job)}. Try claim_next_job.`);
  }
  if (job.unmet > 0 && !isOwn) {
    const { unmet = [] } = await jobView(turn, job);
    const cancelled = (await jobsWithIds(turn, unmet)).filter(isFinished).map(({ id }) => id);
    const advice =
      cancelled.length > 0 ? `Drop the cancelled ${some(cancelled)} with update_job` : "Claim one of those";
    const message = `Job ${job.id} waits for ${some(unmet)}. ${advice}, or try claim_next_job.`;
    return { status: "BLOCKED_BY_DEPENDENCIES", message, unmet };
  }
  const targets = targetsOf(turn, job);
  const found = targets.length > 0 ? await survey(turn, targets) : undefined;
  if (found?.obstacle && !isOwn) {
    const paths = targets.map(({ path }) => path);
    await record(turn, {
      kind: "refused",
      text: job.title,
      subject: (found.blockers[0] ?? found.ahead)?.agentName,
      paths,
    });
    return deny(turn, found, "Claim this job again later");
  }

  const handover = await handoverOf(turn, job);
  if (!isOwn) await assign(turn, job);
  const taken = found && !found.obstacle ? await lockFiles(turn, job, found.near) : [];
  const view = await jobView(turn, job);
  const prerequisites = view.dependencies.length > 0 ? await jobsWithIds(turn, view.dependencies) : undefined;
  return {
    status: "CLAIMED",
    job: view,
    completionKey: job.completionKey,
    targets: taken,
    handover: handover.length > 0 ? handover : undefined,
    dependencyOutcomes: prerequisites?.map(({ id, title, outcome, branch, commit }) => {
      return { id, title, outcome, branch, commit };
    }),
    message: found?.obstacle && `The job is still yours, but its files are not: ${found.obstacle}.`,
  };
}

/** Locks those of a job's files that the caller does not hold yet, and gives them. Nothing may be in the way. */
export async function lockFiles(turn: Turn, job: JobRow, near: Lock[]): Promise<Target[]> {
  const { id } = actor(turn);
  // Asking again would refresh a lock's hash, and so hide a change that the holder has not read.
  const isHeld = ({ key, checkout }: Target): boolean =>
    near.some((lock) => lock.agent === id && lock.key === key && lock.checkout === checkout && !lock.byHook);
  const targets = targetsOf(turn, job).filter((target) => !isHeld(target));
  await leaveQueues(turn, id, targets);
  await grant(turn, { targets, intent: job.title, job: job.id, near });
  return targets;
}

async function assign(turn: Turn, job: JobRow): Promise<void> {
  const agent = actor(turn);
  const former = job.status === "in_progress" ? job.agent : null;
  if (former) await tell(turn, former, `You lost ${jobLabel(job)}: ${agent.name} took it over while you were away.`);
  const text = former ? `taken over from ${job.agentName}` : "";
  job.claimedSeq = await record(turn, { kind: "claimed", job: job.id, subject: job.title, text });
  await saveJob(turn, Object.assign(job, { status: "in_progress", agent: agent.id, agentName: agent.name, stale: 0 }));
}

/** The notes that earlier holders left: on giving the job up, and while they had it. */
async function handoverOf(turn: Turn, job: JobRow): Promise<HistoryEntry[]> {
  if (job.claimedSeq === 0) return [];
  return (await historyOf(turn, job))
    .filter(({ event, text }) => text && ["note", "summary", "released"].includes(event))
    .slice(-8)
    .map((entry) => ({ ...entry, text: entry.text && clip(entry.text, 2000) }));
}

async function whyNoJobs(turn: Turn): Promise<NoJobs> {
  const heldBack: NoJobs["heldBack"] = [];
  for (const job of await jobsInStatus(turn, "todo", { limit: 5 })) {
    const { unmet } = await jobView(turn, job);
    const reason = unmet ? `waits for ${some(unmet)}` : (await survey(turn, targetsOf(turn, job))).obstacle;
    heldBack.push({ id: job.id, title: clip(job.title, 120), reason: reason ?? "" });
  }
  const waiting = await countJobs(turn, "todo");
  const others = `${count(await countJobs(turn, "in_progress"), "job")} in progress`;
  const message =
    waiting > 0
      ? `${count(waiting, "job")} held back by dependencies or locked files; ${others}. Retry with waitSeconds.`
      : `No job is waiting; ${others}. Post one with post_job, or retry with waitSeconds.`;
  return { status: "NO_JOBS_AVAILABLE", message, heldBack };
}
