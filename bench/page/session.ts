import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { type Browser, chromium } from "playwright-core";
import { bin } from "../processes.ts";

/** Runs `axis board` in a repo until this process ends. */
export async function startBoard(root: string, env: Record<string, string>): Promise<{ url: string; pid: number }> {
  const args = [bin("axis.js"), "board", "--no-open", "--json", "--port", "0"];
  const server = spawn(process.execPath, args, { cwd: root, env, stdio: ["ignore", "pipe", "inherit"] });
  process.prependListener("exit", () => server.kill("SIGKILL"));
  const [line] = await once(createInterface(server.stdout), "line");
  return { url: JSON.parse(line).url, pid: server.pid ?? 0 };
}

export function launchChromium(): Promise<Browser> {
  const executablePath = process.env.AXIS_TEST_CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
  return chromium.launch({ executablePath, args: ["--font-render-hinting=none"] });
}
