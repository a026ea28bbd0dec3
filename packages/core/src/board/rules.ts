import { claimJob, claimNextJob } from "./claims.ts";
import { cancelJob, completeJob, releaseJob } from "./job-endings.ts";
import { listJobs } from "./job-list.ts";
import { postJob, updateJob } from "./jobs.ts";
import { lockActivity } from "./lock-activity.ts";
import { forceUnlock, listLocks, lock, release, stopWaiting } from "./locks.ts";
import { postNote, readNotepad } from "./notes.ts";
import { listAgents } from "./roster.ts";
import { finalize, goodbye, overview, touch } from "./sessions.ts";
import { beginWrite, endWrite, holders, recordHashes } from "./writes.ts";

/** All that a board can be asked. Each rule runs in one transaction, and takes and returns plain JSON. */
export const rules = {
  postJob,
  updateJob,
  listJobs,
  claimJob,
  claimNextJob,
  completeJob,
  releaseJob,
  cancelJob,

  lock,
  stopWaiting,
  release,
  forceUnlock,
  listLocks,
  holders,
  lockActivity,
  beginWrite,
  endWrite,
  recordHashes,

  postNote,
  readNotepad,
  listAgents,
  overview,
  finalize,
  goodbye,
  touch,
};

export type Rules = typeof rules;
