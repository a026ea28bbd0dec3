// One agent of the demo: an MCP client in a process of its own, with its own Axis server, as an editor has.
// It makes the calls that its parent sends, and sends back the replies.
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [agentId, root, home] = process.argv.slice(2);
const server = fileURLToPath(new URL("../packages/axis-server/dist/axis-server.js", import.meta.url));

const client = new Client({ name: agentId, version: "1" });
await client.connect(
  new StdioClientTransport({ command: process.execPath, args: [server, root], env: { AXIS_HOME: home } }),
);

process.on("message", async ({ tool, args }) => {
  const { content } = await client.callTool({ name: tool, arguments: { agentId, ...args } });
  process.send(JSON.parse(content[0].text));
});
process.on("disconnect", () => client.close());
process.send("ready");
