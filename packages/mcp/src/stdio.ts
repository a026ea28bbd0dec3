import { fileURLToPath } from "node:url";
import type { Host } from "@axis/core/actions/context";
import { faultReply } from "@axis/core/catalog/dispatch";
import { AxisError } from "@axis/core/errors";
import { limits } from "@axis/core/limits";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { createServer } from "./server.ts";
import { wholeLines } from "./whole-lines.ts";

const ROOTS_TIMEOUT_MS = 2000;
/** How long calls under way get to answer once the client has stopped sending. */
const DRAIN_MS = 2000;

export interface StdioServer {
  /** The folders that the client says it is working in. */
  roots(): Promise<string[]>;
  /** Resolves once the client has closed stdin and its last calls have been answered. */
  ended: Promise<void>;
  /** Cancels the calls that are still waiting. */
  close(): Promise<void>;
}

export function serveStdio(host: Host): StdioServer {
  const hangUp = new AbortController();
  const server = createServer(host, "local", hangUp.signal);
  const lines = wholeLines(limits.messageBytes, (head, tail) => void transport.send(tooLong(head, tail)));
  const transport = new StdioServerTransport(process.stdin.pipe(lines), process.stdout, { maxBufferSize: Infinity });
  const ended = new Promise<void>((resolve) => {
    process.stdout.on("error", () => resolve());
    process.stdin.on("error", () => resolve());
    lines.on("end", () => {
      hangUp.abort();
      // With stdin closed, the event loop runs dry as soon as the last call has been answered.
      process.once("beforeExit", () => resolve());
      setTimeout(resolve, DRAIN_MS).unref();
    });
  });
  void server.connect(transport);

  let roots: Promise<string[]> | undefined;
  const askForRoots = async (): Promise<string[]> => {
    if (!server.getClientCapabilities()?.roots) return [];
    const answer = await server.listRoots(undefined, { timeout: ROOTS_TIMEOUT_MS });
    return answer.roots.map(({ uri }) => fileURLToPath(uri));
  };
  return { roots: () => (roots ??= askForRoots().catch(() => [])), ended, close: () => server.close() };
}

/** The answer to a message that was too long to read. Clients put its id either last or near the start. */
function tooLong(head: string, tail: string): JSONRPCMessage {
  const { text } = faultReply(new AxisError(`The call is over the limit of ${limits.messageBytes} bytes.`));
  const id = (/"id":\s*(\d+|"[\w .:-]*")\s*\}\s*$/.exec(tail) ?? /"id":\s*(\d+|"[\w .:-]*")/.exec(head))?.[1];
  if (id === undefined) return { jsonrpc: "2.0", error: { code: -32600, message: text } };
  const result = { content: [{ type: "text", text }], isError: true };
  return { jsonrpc: "2.0", id: id.startsWith('"') ? id.slice(1, -1) : Number(id), result };
}
