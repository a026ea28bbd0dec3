import { type Client, hookGroup, inHome, inRepo } from "./client.ts";
import { VARIABLES } from "./variables.ts";

const KEYS = VARIABLES.filter((name) => name.endsWith("_KEY"));
const TOOLS = "write_file|replace|run_shell_command|read_file|read_many_files";

export const gemini: Client = {
  id: "gemini",
  name: "Gemini CLI",
  signs: () => [".gemini", "GEMINI.md", inHome(".gemini")],
  servers: (root) => [
    {
      ...inRepo(root, ".gemini/settings.json"),
      path: ["mcpServers", "axis"],
      entry: (endpoint) => ("url" in endpoint ? { httpUrl: endpoint.url } : { ...endpoint }),
      // Gemini CLI withholds variables that are named like keys, unless they are listed.
      stdioExtras: { env: Object.fromEntries(KEYS.map((name) => [name, `\${${name}}`])) },
    },
  ],
  hooks: {
    shared: ".gemini/settings.json",
    user: () => inHome(".gemini/settings.json"),
    // Not PreCompress, which fires before every call to the model whether or not anything is compressed.
    events: [
      { name: "SessionStart" },
      { name: "BeforeAgent" },
      { name: "BeforeTool", matcher: `${TOOLS}|mcp_axis_.*` },
      { name: "AfterTool", matcher: TOOLS },
      { name: "AfterAgent" },
      { name: "SessionEnd" },
    ],
    entry: (command, event) => hookGroup(command, event, 1000),
    deniesOnFailure: true,
  },
  rejects: ["a byte order mark", "trailing commas"],
  instructions: () => ["GEMINI.md"],
  nextStep: "trust the folder",
};
