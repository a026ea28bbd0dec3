import { expect, test } from "vitest";
import { startHub } from "../../../../testing/hub.ts";
import { scratchWorktree } from "../../../../testing/scratch.ts";
import { callAs, hookedProject } from "./project.ts";

test("hooks lock on a hub, and keep this machine's agents apart while it is down", async () => {
  const hub = await startHub();
  const { session, agent, holders, faults, root } = hookedProject(undefined, (await hub.member()).env);
  const [ann, bob, late, server] = [
    session(),
    session("cursor"),
    session("codex"),
    await agent(undefined, { client: "cursor" }),
  ];
  await callAs(bob, server, "propose_file_access", { filePaths: ["b.ts", "freed.ts"], intent: "renaming" });
  await callAs(bob, server, "release_file_access", { filePath: "freed.ts" });
  await bob.read("a.ts");
  await ann.write("a.ts", "ann's\n");
  expect(holders()).toEqual({ "a.ts": "claude-code", "b.ts": "cursor" });
  const away = session("claude", { cwd: scratchWorktree(root) });
  await away.write("a.ts", "away's\n");
  expect(away.heard()).toContain("on branch main");
  expect(faults()).toEqual([]);

  // A hub that does not answer is the worst kind: the hook has to give up on it.
  hub.signal("SIGSTOP");
  expect(await bob.write("a.ts", "bob's\n")).toContain("DENIED");
  await hub.stop("SIGKILL");
  expect(await ann.write("b.ts", "ann's\n")).toContain("held by cursor (“renaming”)");
  expect(await bob.write("b.ts", "bob's\n")).toBeUndefined();
  expect(await late.write("freed.ts", "late's\n")).toBeUndefined();
  expect(await ann.write("freed.ts", "ann's\n")).toContain("held by codex");
  expect(await bob.shell("git stash")).toContain("a.ts (claude-code");
  await ann.stop();
  expect(await late.edit("a.ts", "ann", "late")).toBeUndefined();
  expect(faults()[0].error).toMatch(/not available \(no answer in \d+ ms/);

  await hub.start();
  expect(await bob.write("freed.ts", "bob's\n")).toContain("held by codex");
  expect(await late.write("freed.ts", "again\n")).toBeUndefined();
  await late.stop();
  expect(await bob.write("freed.ts", "bob's\n")).toBeUndefined();
  faults();
});
