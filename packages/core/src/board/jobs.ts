import type { Target } from "../lock-key.ts";
import type { JobRow, Priority } from "../store/tables/board.ts";
import { type ClaimResult, claim, lockFiles } from "./claims.ts";
import { setDependencies } from "./dependencies.ts";
import { record, tell } from "./events.ts";
import { randomId, randomJobId } from "./ids.ts";
import {
  findJob,
  isFinished,
  type JobFile,
  type JobView,
  jobLabel,
  jobView,
  noSuchJob,
  saveJob,
  targetsOf,
} from "./job-table.ts";
import { type Denial, deny } from "./locks.ts";
import { survey } from "./obstacles.ts";
import { sweep } from "./sweep.ts";
import { actor, callerName, type Refusal, refuse, type Turn } from "./turn.ts";

export interface JobFields {
  title?: string;
  description?: string;
  priority?: Priority;
  dependencies?: string[];
  files?: JobFile[];
  /** Claim it in the same step. */
  claim?: boolean;
}

type Posted = { status: "POSTED"; jobId: string; completionKey: string; claim?: ClaimResult };
type Updated = { status: "UPDATED"; job: JobView; claim?: ClaimResult; targets: Target[] };

export async function postJob(turn: Turn, fields: JobFields & { title: string }): Promise<Posted> {
  if (fields.claim) actor(turn);
  let id = randomJobId();
  while (await findJob(turn, id)) id = randomJobId();
  const job: JobRow = {
    project: turn.project.id,
    id,
    title: fields.title,
    description: fields.description ?? "",
    priority: fields.priority ?? "medium",
    status: "todo",
    rank: 0,
    postedSeq: await record(turn, { kind: "posted", job: id, subject: fields.title }),
    claimedSeq: 0,
    unmet: 0,
    stale: 0,
    files: stored(fields.files ?? []),
    poster: turn.agent?.id ?? null,
    agent: null,
    agentName: null,
    completionKey: randomId(),
    outcome: null,
    branch: null,
    commit: null,
    createdAt: turn.now,
    updatedAt: turn.now,
  };
  if (fields.dependencies?.length) await setDependencies(turn, job, fields.dependencies);
  await saveJob(turn, job);
  const claimed = fields.claim ? await claim(turn, job) : undefined;
  return { status: "POSTED", jobId: id, completionKey: job.completionKey, claim: claimed };
}

export async function updateJob(
  turn: Turn,
  { jobId, ...fields }: JobFields & { jobId: string },
): Promise<Updated | Denial | Refusal<"NOT_FOUND" | "NOT_AVAILABLE">> {
  if (fields.claim) actor(turn);
  await sweep(turn);
  const job = await findJob(turn, jobId);
  if (!job) return noSuchJob(jobId);
  if (isFinished(job))
    return refuse("NOT_AVAILABLE", `Job ${job.id} is ${job.status}, and stays as it is. Post a new one.`);
  const holder = job.status === "in_progress" ? job.agent : null;
  const isOwn = holder === turn.agent?.id;

  if (fields.files) job.files = stored(fields.files);
  const found = fields.files && isOwn ? await survey(turn, targetsOf(turn, job)) : undefined;
  if (found?.obstacle) return deny(turn, found, "Nothing was changed. Retry later");
  job.title = fields.title ?? job.title;
  job.description = fields.description ?? job.description;
  job.priority = fields.priority ?? job.priority;
  if (fields.dependencies) await setDependencies(turn, job, fields.dependencies);

  const changed = (["title", "description", "priority", "dependencies", "files"] as const)
    .filter((name) => fields[name] !== undefined)
    .join(", ");
  if (changed) {
    await record(turn, { kind: "updated", job: job.id, subject: job.title, text: changed });
    await saveJob(turn, job);
    const advice = fields.files ? " Claim it again to lock the new files." : "";
    const news = `${callerName(turn)} changed your ${jobLabel(job)}: ${changed}.${advice}`;
    if (holder && !isOwn) await tell(turn, holder, news);
  }
  const targets = found ? await lockFiles(turn, job, found.near) : [];
  const claimed = fields.claim ? await claim(turn, job) : undefined;
  return { status: "UPDATED", job: await jobView(turn, job), claim: claimed, targets };
}

function stored(files: JobFile[]): string {
  return JSON.stringify(files.map(({ key, path }) => ({ key, path })));
}
