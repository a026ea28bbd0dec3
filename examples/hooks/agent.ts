// One agent in a process of its own, as each client is. It uses the tools that its parent names, and reports back.
import { Session } from "./session.ts";

const session = new Session({ ...JSON.parse(process.argv[2] ?? "{}"), env: process.env });

const tools = {
  read: (path: string) => session.read(path),
  write: (path: string, content: string) => session.write(path, content),
  shell: (command: string) => session.shell(command),
  stop: () => session.stop(),
};

export type Step = [tool: keyof typeof tools, first?: string, second?: string];
export interface Report {
  result?: string;
  heard: string;
}

process.on("message", async ([tool, first = "", second = ""]: Step) => {
  process.send?.({ result: await tools[tool](first, second), heard: session.heard() });
});
await session.fire("start", { source: "startup" });
process.send?.({ heard: session.heard() });
