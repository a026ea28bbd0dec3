import { existsSync } from "node:fs";
import { type Client, inAppData, inHome, inRepo, nameForRepo } from "./client.ts";

const devinHomes = (): string[] => [inHome(".config/devin"), inAppData("devin")];

/** Windsurf, and Devin Desktop, which it has become. */
export const windsurf: Client = {
  id: "windsurf",
  name: "Windsurf",
  signs: () => [".windsurf", ".windsurfrules", ".devin", inHome(".codeium/windsurf"), ...devinHomes()],
  servers: (root) => [
    { ...inRepo(root, ".devin/mcp_config.json"), path: ["mcpServers", "axis"], entry: (endpoint) => ({ ...endpoint }) },
    // Before the new name it read no file in the repo, and started one server for all its windows.
    {
      file: inHome(".codeium/windsurf/mcp_config.json"),
      path: ["mcpServers", nameForRepo(root)],
      entry: (endpoint) =>
        "url" in endpoint ? { serverUrl: endpoint.url } : { ...endpoint, args: [...endpoint.args, root] },
      isRetired: !existsSync(inHome(".codeium/windsurf")) || devinHomes().some((folder) => existsSync(folder)),
    },
  ],
  nextStep: "refresh its MCP servers",
};
