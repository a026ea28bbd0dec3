import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

test("the example shows a denied edit, a guarded stash, a stale write and a restore that has both agents' work", () => {
  const shown = execFileSync(process.execPath, ["--import", "tsx", "demo.ts"], {
    cwd: import.meta.dirname,
    encoding: "utf8",
  });
  expect(shown).toMatch(
    /auth.ts is held by claude-code.*`git stash push -- cart.ts`.*after you read it.*refresh\(\);\s+logout\(\);\s*$/s,
  );
});
