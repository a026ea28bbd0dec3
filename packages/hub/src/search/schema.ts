import type { Schema } from "@axis/core/store/migrate";
import { statementsOver } from "@axis/core/store/statement";

/** A project that has been indexed. */
export interface IndexRow {
  project: string;
  org: string;
  /** Counters that rise with every change, by which each process knows when what it has cached is old. */
  version: number;
  vectorsVersion: number;
  files: number;
  /** What the background work was last finished for. */
  tended: string;
  /** Until when one process has that work to itself. */
  leasedUntil: number;
  /** Why it last stopped. */
  fault: string | null;
}

export interface FileRow {
  project: string;
  path: string;
  hash: string;
  size: number;
  user: string;
  checkout: string;
  commit: string | null;
  committedAt: number;
  content: string;
}

export interface CodeTables {
  codeIndexes: IndexRow;
  codeFiles: FileRow;
  /** `space` is the model and its width. `hash` is of the content that was embedded. */
  codeVectors: { project: string; path: string; space: string; hash: string; vector: Buffer | number[] };
  /** What an org has spent on models on one day, which is counted from 1970 in UTC. */
  tokenUse: { org: string; day: number; tokens: number };
  // On PostgreSQL only.
  codeTerms: { project: string; path: string; role: string; format: number; words: string; segment: Buffer };
  codeNames: { project: string; path: string; name: string };
}

export const codeStatement = statementsOver<CodeTables>();

export const codeSchema: Schema = { name: "code", steps: [() => import("./migrations/001-code.ts")] };
