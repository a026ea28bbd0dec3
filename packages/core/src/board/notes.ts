import { sql } from "kysely";
import { AxisError } from "../errors.ts";
import { fitting, numberIn } from "../page.ts";
import { type Db, type Slots, statement } from "../store/statement.ts";
import type { EventRow } from "../store/tables/board.ts";
import { count, iso, quote, some } from "../wording.ts";
import { bestNamed, namesakes } from "./agents.ts";
import { EVERYONE, record } from "./events.ts";
import { currentJob } from "./job-table.ts";
import { presentAgents } from "./roster.ts";
import type { Turn } from "./turn.ts";
import { hasUnheardNotes } from "./updates.ts";

export interface Notepad {
  notepad: string;
  projectName: string;
  /** Pass it as `since` to get what comes after. */
  cursor: string;
  remaining?: number;
  message?: string;
}

export interface NotepadQuery {
  since?: string;
  archived?: boolean;
  limit?: number;
}

type Span = { project: string; after: number; until: number };

const entries = (db: Db, p: Slots<Span>) =>
  db
    .selectFrom("events")
    .where("project", "=", p.project)
    .where("notepad", "=", sql.lit(1))
    .where("seq", ">", p.after)
    .where("seq", "<=", p.until);

const entriesInOrder = (direction: "asc" | "desc") =>
  statement((db, p: Slots<Span & { limit: number }>) =>
    entries(db, p).selectAll().orderBy("seq", direction).limit(p.limit),
  );
const oldest = entriesInOrder("asc");
const newest = entriesInOrder("desc");
const total = statement((db, p: Slots<Span>) => entries(db, p).select((eb) => eb.fn.countAll<number>().as("entries")));

export async function postNote(turn: Turn, { text, to }: { text: string; to?: string }): Promise<{ status: "POSTED" }> {
  const recipient = to === undefined ? undefined : bestNamed(await namesakes(turn, to), to);
  if (to !== undefined && !recipient) {
    const names = (await presentAgents(turn)).map(({ name }) => name);
    throw new AxisError(
      `No agent is named "${to}". Here are: ${some(names, 30) || "none"}. Omit "to" to reach everyone.`,
    );
  }
  // A note belongs to the job that its author is on, so that it reaches whoever takes that job over.
  const job = turn.agent && (await currentJob(turn, turn.agent.id));
  await record(turn, { kind: "note", text, job, audience: recipient?.id ?? EVERYONE, subject: recipient?.name });
  return { status: "POSTED" };
}

/** The entries after `since`, oldest first; without it, the newest that fit. */
export async function readNotepad(turn: Turn, { since, archived, limit = 100 }: NotepadQuery): Promise<Notepad> {
  const { tx, project } = turn;
  const start = archived ? 0 : project.archivedSeq;
  const after = since === undefined ? start : numberIn(since);
  const span = { project: project.id, after, until: archived ? project.archivedSeq : project.seq };
  const rows = await tx.all(since === undefined ? newest : oldest, { ...span, limit });
  const shown = rows.slice(0, fitting(rows.map(entryLine)).length).sort((a, b) => a.seq - b.seq);
  const rest = (rows.length < limit ? rows.length : ((await tx.first(total, span))?.entries ?? 0)) - shown.length;
  const cursor = since !== undefined && rest > 0 ? (shown.at(-1)?.seq ?? after) : span.until;

  turn.shownNotes = { first: shown[0]?.seq ?? cursor + 1, last: cursor };
  turn.pending = turn.mayWait && !archived && (since === undefined ? !(await hasNews(turn, rows)) : rows.length === 0);
  const hint = since === undefined ? `came earlier: pass since "${start}"` : "follow: pass this cursor as since";
  return {
    notepad: shown.map(entryLine).join("\n"),
    projectName: project.name,
    cursor: String(cursor),
    ...(rest > 0 && { remaining: rest, message: `${count(rest, "more line")} ${hint}.` }),
  };
}

/** With no cursor, a wait ends on anything written since it began, or on a note that came just before. */
async function hasNews(turn: Turn, newestFirst: EventRow[]): Promise<boolean> {
  return (
    (newestFirst[0]?.seq ?? 0) > turn.arrivedSeq || (turn.agent !== undefined && hasUnheardNotes(turn, turn.agent))
  );
}

function entryLine({ at, kind, agentName, job, subject, text }: EventRow): string {
  const what =
    kind === "note"
      ? subject && `to ${subject}`
      : kind === "summary"
        ? "finished a session"
        : `${kind} job ${job} (${quote(subject ?? "")})`;
  // Later lines are indented, so that no note can pass itself off as somebody else's entry.
  const body = text.trim().replace(/\r\n?|\n/g, "\n  ");
  return `- ${iso(at).slice(0, 19)}Z **${agentName}**${what ? ` ${what}` : ""}${body ? `: ${body}` : ""}`;
}
