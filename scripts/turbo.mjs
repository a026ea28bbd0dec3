// Runs turbo under the pinned pnpm, which it cannot find by itself on a machine with only Node.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
const tasks = process.argv.slice(2).join(" ");
const { status } = spawnSync(`npx --yes ${packageManager} exec turbo run ${tasks} --output-logs=errors-only`, {
  shell: true,
  stdio: "inherit",
  env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1" },
});
process.exit(status ?? 1);
