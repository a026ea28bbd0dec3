import { fitting } from "../page.ts";
import { type Db, type Slots, statement } from "../store/statement.ts";
import type { AgentRow, EventRow } from "../store/tables/board.ts";
import { clip, count } from "../wording.ts";
import { saveActivity } from "./agents.ts";
import { EVERYONE } from "./events.ts";
import type { Turn } from "./turn.ts";

const ADDRESSED_ROOM = 3500;
const NOTES_ROOM = 1500;
const MOST_ROWS = 60;

type News = Pick<EventRow, "seq" | "kind" | "agentName" | "text">;
type Unheard = { project: string; agent: string; after: number; until: number };

const addressedTo = statement((db, p: Slots<{ project: string; agent: string; after: number }>) =>
  db
    .selectFrom("events")
    .select(["seq", "kind", "agentName", "text"])
    .where("project", "=", p.project)
    .where("audience", "=", p.agent)
    .where("seq", ">", p.after)
    .orderBy("seq")
    .limit(MOST_ROWS),
);

const unheard = (db: Db, p: Slots<Unheard>) =>
  db
    .selectFrom("events")
    .where("project", "=", p.project)
    .where("audience", "=", EVERYONE)
    .where("seq", ">", p.after)
    .where("seq", "<=", p.until)
    .where("agent", "is distinct from", p.agent);

const newestUnheard = statement((db, p: Slots<Unheard>) =>
  unheard(db, p).select(["seq", "kind", "agentName", "text"]).orderBy("seq", "desc").limit(MOST_ROWS),
);

const countUnheard = statement((db, p: Slots<Unheard>) =>
  unheard(db, p).select((eb) => eb.fn.countAll<number>().as("notes")),
);

/** What the calling agent has not been told yet. Each thing is told once. */
export async function collectUpdates(turn: Turn): Promise<string[]> {
  const { agent, project } = turn;
  if (!agent || turn.caller.hook?.isDeaf || Math.min(agent.toldSeq, agent.heardSeq) >= project.newsSeq) return [];
  const updates = [...(await addressed(turn, agent)), ...(await otherNotes(turn, agent))];
  await turn.tx.run(saveActivity, agent);
  return updates;
}

/** Whether somebody else has left a note that this agent has not had. */
export async function hasUnheardNotes({ tx, project }: Turn, agent: AgentRow): Promise<boolean> {
  const range = { project: project.id, agent: agent.id, after: agent.heardSeq, until: project.seq };
  const direct = await tx.all(addressedTo, { ...range, after: agent.toldSeq });
  return direct.some(({ kind }) => kind === "note") || (await tx.first(newestUnheard, range)) !== undefined;
}

async function addressed({ tx, project }: Turn, agent: AgentRow): Promise<string[]> {
  const rows = await tx.all(addressedTo, { project: project.id, agent: agent.id, after: agent.toldSeq });
  // What an agent lost matters more than a note to it, so notes come last.
  const told = rows.slice(0, fitting(rows.map(addressedLine), ADDRESSED_ROOM).length);
  const lines = [...told.filter(({ kind }) => kind !== "note"), ...told.filter(({ kind }) => kind === "note")];
  const isAll = told.length === rows.length && rows.length < MOST_ROWS;
  agent.toldSeq = isAll ? project.seq : (told.at(-1)?.seq ?? agent.toldSeq);
  return [...new Set(lines.map(addressedLine)), ...(isAll ? [] : ["More updates follow in your next reply."])];
}

function addressedLine({ kind, agentName, text }: News): string {
  return clip(kind === "note" ? `Note to you from ${agentName}: ${text}` : text, ADDRESSED_ROOM - 500);
}

async function otherNotes({ tx, project, shownNotes }: Turn, agent: AgentRow): Promise<string[]> {
  const isShown = shownNotes !== undefined && shownNotes.last >= project.seq;
  const until = isShown ? shownNotes.first - 1 : project.seq;
  const range = { project: project.id, agent: agent.id, after: agent.heardSeq, until };
  agent.heardSeq = project.seq;
  const rows = await tx.all(newestUnheard, range);
  const all = rows.map(({ agentName, text }) => clip(`Note from ${agentName}: ${text}`, NOTES_ROOM - 100));
  const lines = fitting(all, NOTES_ROOM).reverse();
  const total = rows.length < MOST_ROWS ? rows.length : ((await tx.first(countUnheard, range))?.notes ?? 0);
  const rest = total - lines.length;
  return rest > 0 ? [...lines, `${count(rest, "earlier note")}: read them with get_shared_context.`] : lines;
}
