import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { ClientName } from "../../examples/hooks/dialects.ts";
import { axis, startAgent } from "../../examples/hooks/start-agent.ts";

interface Swarm {
  /** A git repo that has `files`, empty. */
  root: string;
  files: string[];
  env: NodeJS.ProcessEnv;
  agents: number;
  edits: number;
  hasAxis: boolean;
}

const CLIENTS: ClientName[] = ["claude", "cursor", "codex", "gemini", "vscode"];
const MOST_PAUSE_MS = 40;

/** Each edit is a turn: read a file, pause, write all of it with one more line, and start over if that is denied. */
export async function swarm({
  root,
  files,
  env,
  agents,
  edits,
  hasAxis,
}: Swarm): Promise<{ lost: number; denied: number }> {
  if (hasAxis) axis(root, env, "init", "--client", CLIENTS.join());
  let seed = 2027;
  const random = (): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  const work = Array.from({ length: edits }, (_, edit) => ({
    line: `edit ${edit}\n`,
    file: files[Math.floor(random() * files.length)] ?? "",
    pauseMs: random() * MOST_PAUSE_MS,
  }));
  const clientOf = (index: number): ClientName => CLIENTS[index % CLIENTS.length] ?? "claude";
  const started = await Promise.all(
    Array.from({ length: agents }, (_, index) => startAgent({ client: clientOf(index), root, env })),
  );

  let denied = 0;
  const queue = work.values();
  await Promise.all(
    started.map(async (agent) => {
      for (const { line, file, pauseMs } of queue) {
        for (; ; denied++) {
          const { result: content } = await agent.use("read", file);
          await sleep(pauseMs);
          if (!(await agent.use("write", file, content + line)).result) break;
        }
        await agent.use("stop");
      }
      agent.process.disconnect();
    }),
  );
  return {
    lost: work.filter(({ line, file }) => !readFileSync(join(root, file), "utf8").includes(line)).length,
    denied,
  };
}
