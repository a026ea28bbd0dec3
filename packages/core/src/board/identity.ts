import type { AgentRow } from "../store/schema.ts";
import { fold, some } from "../wording.ts";
import { agentsInSession, agentsOnConnection, bestNamed, hasDied, namesakes, statusOf } from "./agents.ts";
import { admit, newAgent } from "./arrival.ts";
import { absorb, holdsAnything } from "./holdings.ts";
import type { Turn } from "./turn.ts";

/** Works out which agent is calling, and counts it as heard from. Ownership compares these records, never names. */
export async function identify(turn: Turn): Promise<void> {
  const { caller } = turn;
  const agent = (await bySession(turn)) ?? (caller.connection ? await byConnection(turn) : await byName(turn));
  if (agent) return admit(turn, agent);
  const isSomebody = caller.connection ?? caller.name ?? caller.session;
  if (isSomebody && !caller.onlyLooking && !turn.whyNobody) await admit(turn, newAgent(turn), { isNew: true });
}

function ofUser(turn: Turn, agents: AgentRow[]): AgentRow[] {
  return agents.filter((agent) => agent.user === turn.caller.user);
}

/** On its own connection or in its own session, an agent answers to the name it gave and to the one it is shown under. */
function answeringTo(agents: AgentRow[], name: string): AgentRow | undefined {
  const key = fold(name);
  return agents.find(({ asked }) => asked === key) ?? agents.find((agent) => fold(agent.name) === key);
}

async function bySession(turn: Turn): Promise<AgentRow | undefined> {
  const { session, name } = turn.caller;
  if (!session) return undefined;
  const all = ofUser(turn, await agentsInSession(turn, session.id));
  const agents = all.filter(({ subagent }) => subagent === (session.subagent ?? null));
  if (session.subagent !== undefined || name === undefined) return agents[0];
  // A session id alone never merges two names.
  return answeringTo(agents, name) ?? agents.find(({ asked }) => asked === null);
}

async function byConnection(turn: Turn): Promise<AgentRow | undefined> {
  const { connection = "", session, name } = turn.caller;
  // One server may serve many chats: an agent that is known to be another one is not this caller.
  const agents = ofUser(turn, await agentsOnConnection(turn, connection)).filter(
    (agent) => !session || (agent.session === null && session.subagent === undefined),
  );
  if (name === undefined) {
    if (agents.length <= 1) return agents[0];
    const names = agents.map((agent) => agent.name);
    turn.whyNobody = `Several agents share this connection (${some(names, 20)}). Pass agentId to say which you are.`;
    return undefined;
  }
  const named = answeringTo(agents, name);
  if (named) return named;
  const nameless = agents.find(({ asked }) => asked === null);
  const resumed = await resumable(turn, name);
  if (resumed && nameless) await absorb(turn, nameless, resumed);
  return resumed ?? nameless;
}

/** The agent of this name whose connection has ended, if there is no doubt which is meant. */
async function resumable(turn: Turn, name: string): Promise<AgentRow | undefined> {
  const key = fold(name);
  const ended = ofUser(turn, await namesakes(turn, name)).filter(
    (agent) =>
      agent.asked !== null &&
      (agent.asked === key || fold(agent.name) === key) &&
      agent.connection !== null &&
      agent.checkout === turn.caller.checkout &&
      (agent.endedAt !== null || hasDied(turn, agent)),
  );
  // Namesakes that are long gone with nothing to their name raise no doubt, or a name could be resumed only once.
  const candidates: AgentRow[] = [];
  for (const agent of ended) {
    const isRecent = statusOf(turn, { ...agent, endedAt: agent.endedAt ?? agent.lastSeenAt }) !== "gone";
    if (isRecent || (await holdsAnything(turn, agent))) candidates.push(agent);
  }
  return candidates.length > 1 ? undefined : (candidates[0] ?? bestNamed(ended, name));
}

async function byName(turn: Turn): Promise<AgentRow | undefined> {
  const { name, session } = turn.caller;
  return name === undefined || session ? undefined : bestNamed(ofUser(turn, await namesakes(turn, name)), name);
}
