import { type Client, hookGroup, inHome, inRepo } from "./client.ts";

const CHANGES = "write_file|replace|run_shell_command";

export const gemini: Client = {
  id: "gemini",
  name: "Gemini CLI",
  signs: () => [".gemini", "GEMINI.md", inHome(".gemini")],
  servers: (root) => [
    {
      ...inRepo(root, ".gemini/settings.json"),
      path: ["mcpServers", "axis"],
      entry: (endpoint) => ("url" in endpoint ? { httpUrl: endpoint.url } : { ...endpoint }),
      // biome-ignore lint/suspicious/noTemplateCurlyInString: Gemini CLI hides variables named like keys unless listed so.
      stdioExtras: { env: { AXIS_API_KEY: "${AXIS_API_KEY}" } },
    },
  ],
  hooks: {
    shared: ".gemini/settings.json",
    user: () => inHome(".gemini/settings.json"),
    // Not PreCompress, which fires before every call to the model whether or not anything is compressed.
    events: [
      { name: "SessionStart" },
      { name: "BeforeTool", matcher: `${CHANGES}|mcp_axis_.*` },
      { name: "AfterTool", matcher: `${CHANGES}|read_file|read_many_files` },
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
