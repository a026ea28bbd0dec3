import { type Check, fault, ok } from "./check.ts";

const OLDEST = "20.19";

export const node: Check = {
  name: "Node",
  run() {
    const { node: version } = process.versions;
    return version.localeCompare(OLDEST, "en", { numeric: true }) >= 0
      ? [ok(version)]
      : [fault(`${version} is too old.`, `Install Node ${OLDEST} or later, then install Axis again.`)];
  },
};
