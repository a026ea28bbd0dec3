// npm runs this to build the bins when it installs Axis from a clone or from a git URL.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const { env } = process;
const { packageManager, bin } = JSON.parse(readFileSync("package.json", "utf8"));

// `npm run setup` comes by here too, and must not start itself again.
if (env.npm_config_user_agent?.startsWith("pnpm/")) process.exit(0);

// For a git URL, npm first runs `npm install` in a temporary clone, with this variable set, and then packs the clone.
const gitUrl = env._PACOTE_NO_PREPARE_?.split("\n").at(-1);
const isTemporaryClone = gitUrl !== undefined || env.npm_package_resolved?.includes("git-clone");

// That inner install inherits --global, and so puts a link to the clone where the package is about to be unpacked.
const isGlobal = env.npm_config_global === "true" || env.npm_config_location === "global";
if (gitUrl && isGlobal && env.npm_config_install_links !== "true") {
  console.error("npm would link Axis's commands to a folder that it then deletes. Install it this way instead:");
  console.error(`\n  npm install --global --install-links ${gitUrl}\n`);
  process.exit(1);
}

if (isTemporaryClone && Object.values(bin).every((file) => existsSync(file))) process.exit(0);

// A temporary clone is only built, never run, so SQLite need not be compiled in it.
const commands = isTemporaryClone
  ? [
      `npx --yes ${packageManager} install --frozen-lockfile --ignore-scripts`,
      `npx --yes ${packageManager} -r run build`,
    ]
  : ["npm run setup", "npm run build"];
for (const command of commands) {
  // stdout is npm's own: `npm pack` names its tarball there.
  execSync(command, { env: { ...env, npm_config_global: "false", npm_config_location: "project" }, stdio: [0, 2, 2] });
}
