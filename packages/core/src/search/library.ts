import type { WithCorpus } from "./deep.ts";
import type { Definition, Hit, SearchRequest } from "./engine.ts";
import { isDocumentation, pathFilter } from "./path-filter.ts";
import type { Changes } from "./replies/related.ts";

/** A search as it is asked, and as it travels to a hub. */
export interface Asked {
  /** The query, then any rewordings of it. */
  queries: readonly string[];
  limit: number;
  /** A folder or a glob, relative to the repo. */
  path?: string;
  onlyDocs?: boolean;
}

export interface PlacedHit extends Hit {
  /** Its repo, in a search of several. */
  project?: string;
  /** The working tree does not have this file. */
  onlyOnHub?: true;
}

export interface Results {
  hits: PlacedHit[];
  definitions: Definition[];
  source: "ripgrep" | "index" | "hub" | "blend";
}

/** The files that one call searches: a checkout, a hub's copy of a repo, or the two together. */
export interface Library {
  search(asked: Asked): Promise<Results>;
  withCorpus: WithCorpus;
  /** Files that change with the top hits. */
  related(top: readonly string[], locked: Changes): Promise<string[]>;
  /** Asks the board something that a search can do without, should the board fail or be slow. */
  ifBoardAnswers<T>(ask: () => Promise<T>): Promise<T | undefined>;
  /** What the caller should know of how it went. */
  notices: Set<string>;
}

/** How many files each of a deep search's queries must have to choose from. */
export const DEEP_LIMIT = 10;

export function requestOf({ queries, limit, path, onlyDocs }: Asked): SearchRequest {
  return { queries, limit, accepts: onlyDocs ? isDocumentation : path === undefined ? undefined : pathFilter(path) };
}
