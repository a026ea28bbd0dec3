import { scratchFolder, scratchRepo } from "../measure.ts";
import { type StdioServer, startAxis } from "../stdio.ts";

export const FILES = Array.from({ length: 600 }, (_, index) => `src/part${index % 20}/module${index}.ts`);

export interface Fixture {
  root: string;
  env: Record<string, string>;
  start(): Promise<StdioServer>;
}

/** Calls a tool, and throws unless its reply has this status. */
export async function expectStatus(
  server: StdioServer,
  status: string,
  tool: string,
  args: Record<string, unknown>,
): Promise<void> {
  const reply = await server.call(tool, args);
  if (!reply.startsWith(`{"status":"${status}"`)) throw new Error(`${tool}: ${reply}`);
}

/** A repo of 4 KB files whose board has this many open jobs and this many events, all made through a real server. */
export async function busyBoard(jobs: number, events: number): Promise<Fixture> {
  const root = scratchRepo(Object.fromEntries(FILES.map((path) => [path, `// ${path}\n`.padEnd(4096, "x")])));
  const env = { AXIS_HOME: scratchFolder() };
  const server = await startAxis(root, env);
  const inBatches = async (total: number, call: (index: number) => Promise<void>): Promise<void> => {
    for (let done = 0; done < total; done += 50)
      await Promise.all(Array.from({ length: 50 }, (_, next) => call(done + next)));
  };
  await inBatches(jobs, (index) => {
    const priority = ["low", "medium", "high"][index % 3];
    return expectStatus(server, "POSTED", "post_job", {
      title: `Job ${index}`,
      description: "d".repeat(200),
      priority,
    });
  });
  await inBatches((events - jobs) / 2, async (index) => {
    const filePath = FILES[index % FILES.length];
    await expectStatus(server, "GRANTED", "propose_file_access", { filePath, intent: "history" });
    await expectStatus(server, "RELEASED", "release_file_access", { filePath });
  });
  await server.close();
  return { root, env, start: () => startAxis(root, env) };
}
