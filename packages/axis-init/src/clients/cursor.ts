import { type Client, HOOK_SECONDS, inHome, inRepo, typedEntry, WORKSPACE_FOLDER } from "./client.ts";

const EDITS = "Write|StrReplace|ApplyPatch|EditNotebook|Delete";

export const cursor: Client = {
  id: "cursor",
  name: "Cursor",
  signs: () => [".cursor", ".cursorrules", inHome(".cursor")],
  servers: (root) => [
    {
      ...inRepo(root, ".cursor/mcp.json"),
      path: ["mcpServers", "axis"],
      // Cursor may start the server in the home folder.
      entry: (endpoint) => ("url" in endpoint ? endpoint : typedEntry(endpoint, WORKSPACE_FOLDER)),
    },
  ],
  hooks: {
    shared: ".cursor/hooks.json",
    user: () => inHome(".cursor/hooks.json"),
    header: { version: 1 },
    events: [
      { name: "sessionStart" },
      { name: "beforeSubmitPrompt" },
      // Cursor names an MCP tool without its server, so Axis's cannot be told from the others here.
      { name: "preToolUse", matcher: `${EDITS}|Shell|Read|MCP:.*` },
      { name: "postToolUse", matcher: `${EDITS}|Shell|Read` },
      { name: "postToolUseFailure", matcher: `${EDITS}|Shell` },
      { name: "preCompact" },
      { name: "subagentStart" },
      { name: "subagentStop" },
      { name: "stop" },
      { name: "sessionEnd" },
    ],
    entry: (command, { matcher }) => ({ command, ...(matcher && { matcher }), timeout: HOOK_SECONDS }),
  },
  nextStep: 'switch "axis" on in its MCP settings',
};
