// Two agents that never call an Axis tool, kept apart by `axis init` alone. Run it with: npx tsx examples/hooks/demo.ts
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Step } from "./agent.ts";
import { axis, startAgent } from "./start-agent.ts";

const scratch = mkdtempSync(join(tmpdir(), "axis-example-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const root = join(scratch, "shop");
const env = { PATH: process.env.PATH, HOME: scratch };
const git = (...args: string[]): unknown =>
  execFileSync("git", ["-c", "user.name=demo", "-c", "user.email=demo@example.com", ...args], {
    cwd: root,
    env,
    stdio: "pipe",
  });

mkdirSync(root);
writeFileSync(join(root, "auth.ts"), "login();\n");
writeFileSync(join(root, "cart.ts"), "add();\n");
git("init");
axis(root, env, "init", "--client", "cursor");
git("add", "--all");
git("commit", "--message", "Start");

const agents = {
  "Claude Code": await startAgent({ client: "claude", root, env }),
  Cursor: await startAgent({ client: "cursor", root, env }),
};

async function show(name: keyof typeof agents, ...step: Step): Promise<void> {
  const { result, heard } = await agents[name].use(...step);
  console.log(`${name}: ${step.slice(0, 2).join(" ")}`);
  for (const line of [step[0] === "read" ? "" : result, heard]) if (line) console.log(line.replace(/^/gm, "    "));
}

console.log("# An edit locks its file");
await show("Cursor", "read", "auth.ts");
await show("Claude Code", "write", "auth.ts", "login();\nrefresh();\n");
await show("Cursor", "write", "auth.ts", "login();\nlogout();\n");
await show("Cursor", "write", "cart.ts", "add();\nremove();\n");

console.log("\n# A command may not take a peer's work with it");
await show("Cursor", "shell", "git stash");

console.log("\n# The lock ends with the turn, and an old copy still cannot be written back");
await show("Claude Code", "stop");
await show("Cursor", "write", "auth.ts", "login();\nlogout();\n");
await show("Cursor", "read", "auth.ts");
await show("Cursor", "write", "auth.ts", "login();\nrefresh();\nlogout();\n");

console.log("\n# What a person throws away can be brought back");
git("reset", "--hard");
console.log(`$ git reset --hard\n$ axis restore auth.ts\n    ${axis(root, env, "restore", "auth.ts")}`);
console.log(`$ cat auth.ts\n${readFileSync(join(root, "auth.ts"), "utf8").trim().replace(/^/gm, "    ")}`);

for (const agent of Object.values(agents)) agent.process.disconnect();
