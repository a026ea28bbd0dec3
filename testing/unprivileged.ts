import { execFileSync } from "node:child_process";

const NOBODY = 65534;

/**
 * An ordinary user who owns these folders: the current one, unless that is root.
 * `server` goes to `connect`, and `ids` to `spawn`.
 */
export function unprivileged(folders) {
  if (process.getuid() !== 0) return { ids: {}, server: {} };
  execFileSync("chown", ["-R", `${NOBODY}:${NOBODY}`, ...folders]);
  // It may still read anything, since the checkout and Node may be in a folder that only root can enter.
  const read = "+dac_read_search";
  const flags = [
    `--reuid=${NOBODY}`,
    `--regid=${NOBODY}`,
    "--clear-groups",
    `--inh-caps=${read}`,
    `--ambient-caps=${read}`,
  ];
  return { ids: { uid: NOBODY, gid: NOBODY }, server: { launcher: ["setpriv", ...flags] } };
}
