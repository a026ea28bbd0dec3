import { viewAgents } from "./agents.ts";
import { viewAttention } from "./attention.ts";
import { viewChanges } from "./changes.ts";
import { viewEvents } from "./events.ts";
import { viewGraph, viewJob, viewJobs } from "./jobs.ts";
import { viewLocks } from "./locks.ts";
import { viewTimeline } from "./timeline.ts";

/** The rules for onlookers. They run without the write lock and as nobody, so watching changes and delays nothing. */
export const views = {
  viewChanges,
  viewJobs,
  viewJob,
  viewGraph,
  viewAgents,
  viewLocks,
  viewAttention,
  viewEvents,
  viewTimeline,
};
