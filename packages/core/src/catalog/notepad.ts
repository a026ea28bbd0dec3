import { z } from "zod";
import { cursor, filled, flag, limit, name, text, waitSeconds } from "./fields.ts";
import { type Operation, operation } from "./operation.ts";
import { agent, outcome, page, strings } from "./shapes.ts";

export const notepadOperations: Operation[] = [
  operation({
    name: "update_shared_context",
    description: "Leave a note for all agents, or to one.",
    input: { text: filled(text), to: name.optional() },
    output: () => outcome("POSTED", {}),
    run: (context, input) => context.ask("postNote", input),
  }),
  operation({
    name: "get_shared_context",
    description: "Read the notepad: notes and job events. since: the cursor of your last read.",
    input: { since: cursor, waitSeconds, archived: flag, limit },
    output: () => page({ notepad: z.string(), projectName: z.string() }),
    readOnly: true,
    run: (context, { waitSeconds, ...query }) => context.ask("readNotepad", query, waitSeconds),
  }),
  operation({
    name: "list_agents",
    description: "See who is here and what they hold.",
    input: { limit, cursor },
    output: () => page({ agents: z.array(agent()) }),
    readOnly: true,
    run: (context, input) => context.ask("listAgents", input),
  }),
  operation({
    name: "finalize_session",
    description: "Call whenever you stop, even to ask a question. Frees your locks; your jobs stay yours. content: a summary.",
    input: { content: text.optional() },
    output: () =>
      outcome("SESSION_FINALIZED", {
        released: strings(),
        openJobs: z.array(z.object({ id: z.string(), title: z.string() })),
        archived: z.boolean(),
      }),
    run: (context, input) => context.ask("finalize", input),
  }),
];
