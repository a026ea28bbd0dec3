// Usage: npx tsx bench/soak/run.ts [SEED] [CALLS] [PROCESSES]

import { figure, printTable } from "../measure.ts";
import { soak } from "./soak.ts";

const [seed = 1, calls = 100_000, processes = 32] = process.argv.slice(2).map(Number);
const { history, kills, pauses, faults } = await soak({ seed, processes, calls });
const counts = [history.calls, kills, pauses, history.tenures.length, history.completions.length, history.lines.length];
printTable([
  ["calls", "kills", "pauses", "files held", "jobs done", "edits", "faults", "time"],
  [...[...counts, faults.length].map((count) => count.toLocaleString("en")), figure(performance.now() / 1000, "s")],
]);
for (const fault of faults.slice(0, 20)) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
