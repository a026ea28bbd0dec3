import { type ChildProcess, execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import type { Report, Step } from "./agent.ts";
import type { SessionOptions } from "./session.ts";

export interface Agent {
  process: ChildProcess;
  use(...step: Step): Promise<Report>;
}

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export async function startAgent({ env, ...options }: SessionOptions): Promise<Agent> {
  const child = fork(here("agent.ts"), [JSON.stringify(options)], {
    env,
    execArgv: ["--import", "tsx"],
    cwd: here("."),
  });
  const report = async (): Promise<Report> => (await once(child, "message"))[0];
  await report();
  return {
    process: child,
    use(...step) {
      child.send(step);
      return report();
    },
  };
}

/** Runs the built `axis`, and gives what it prints. */
export function axis(root: string, env: NodeJS.ProcessEnv, ...args: string[]): string {
  const bin = here("../../packages/axis-server/dist/axis.js");
  return execFileSync(process.execPath, [bin, ...args], { cwd: root, env, encoding: "utf8" }).trim();
}
