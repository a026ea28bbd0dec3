import { join } from "node:path";
import { expect, test } from "vitest";
import { git, scratchWorktree } from "../../../../testing/scratch.ts";
import { callAs, hookedProject } from "./project.ts";

const FILES = { "src/theirs.ts": "1\n", "src/clean.ts": "1\n", "my file.ts": "1\n" };

/** What the hook says to each command, none of which is run. */
async function verdicts(session, commands) {
  const verdict = async (command) => {
    const [tool_name, tool_input] = session.dialect.shell(command);
    return [command, session.dialect.denial((await session.fire("before", { tool_name, tool_input }))[0])];
  };
  const all = [];
  for (const command of commands) all.push(await verdict(command));
  return all;
}
const denied = async (session, commands) =>
  (await verdicts(session, commands)).filter(([, why]) => why).map(([command]) => command);

const HARMFUL = [
  ...[
    "git stash",
    "git reset --hard HEAD",
    "git checkout .",
    "git checkout -f main",
    "git restore src",
    "git switch -f main",
  ],
  ...[
    "git pull --rebase --autostash",
    "git clean -fd",
    "git add -A",
    "git commit -am wip",
    "git -C src checkout -- '*.ts'",
  ],
  ...["rm -rf src", "rm -rf ..", "mv src/theirs.ts x", "sed -i s/1/2/ src/*.ts", "cd src && echo x > theirs.ts"],
  "git diff --name-only | xargs git checkout --",
];

test("commands that would take a peer's work along are refused, and those that leave it alone are not", async () => {
  const { session, root } = hookedProject(FILES);
  const [ann, bob] = [session(), session("gemini")];
  await ann.write("src/theirs.ts", "ann's\n");
  await ann.write("src/new.ts", "ann's\n");
  await bob.write("my file.ts", "bob's\n");
  const harmless = [
    ...[
      "git stash list",
      "git checkout -b next",
      "git checkout main",
      "git reset",
      "git clean -n",
      "git pull --rebase",
    ],
    ...[
      "git add . ':!src'",
      "git commit -m 'git stash'",
      "git restore --staged .",
      "rm src/clean.ts",
      "cp src/theirs.ts x",
    ],
  ];
  expect(await denied(bob, [...HARMFUL, ...harmless])).toEqual(HARMFUL);
  git(root, "add", "src/theirs.ts");
  git(root, "config", "rebase.autoStash", "true");
  expect(await denied(bob, ["git commit -m wip", "git rebase main"])).toHaveLength(2);
  expect(
    await denied(session("claude", { cwd: scratchWorktree(root) }), ["git stash", `git -C ${root} stash`]),
  ).toEqual([`git -C ${root} stash`]);
});

test("the refusal's own command goes through, and does the work on the caller's files only", async () => {
  const { session, root, content } = hookedProject(FILES);
  const [ann, bob] = [session(), session("codex", { cwd: join(root, "src") })];
  await ann.write("src/theirs.ts", "ann's\n");
  for (const command of ["git stash", "git reset --hard", "git commit -am 'Fix it'"]) {
    await bob.write("../my file.ts", "bob's\n");
    const refusal = await bob.shell(command);
    expect(refusal).toContain("src/theirs.ts (claude-code, “editing src/theirs.ts in claude-code”)");
    expect(await bob.shell(/own files: `(.*?)`/.exec(refusal)[1])).toBeUndefined();
    expect(git(root, "status", "--porcelain")).toBe("M src/theirs.ts");
  }
  expect([content("src/theirs.ts"), content("my file.ts")]).toEqual(["ann's\n", "bob's\n"]);
});

test("work is guarded while its agent is mid-turn or on a job, until it is committed", async () => {
  const { session, agent, root } = hookedProject(FILES);
  const [ann, bob, server] = [session(), session("cursor"), await agent()];
  const isGuarded = async () => (await denied(bob, ["git reset --hard", "rm -r src"])).length;
  await ann.write("src/theirs.ts", "ann's\n");
  await ann.stop();
  expect(await isGuarded()).toBe(0);
  await ann.fire("prompt");
  expect(await isGuarded()).toBe(2);
  await callAs(ann, server, "post_job", { title: "Add JWT", claim: true });
  await ann.stop();
  expect(await isGuarded()).toBe(2);
  git(root, "commit", "-qam", "Add JWT");
  expect(await isGuarded()).toBe(0);
  await (await agent("plain")).lock("src/**");
  expect(await isGuarded()).toBe(2);
});

test("alone in a checkout an agent is refused nothing, and its sub-agent may commit for it", async () => {
  const { session } = hookedProject(FILES);
  const ann = session();
  await ann.write("src/theirs.ts", "ann's\n");
  expect(
    await denied(
      ann,
      HARMFUL.filter((_, index) => index % 2 === 0),
    ),
  ).toEqual([]);
  expect(await denied(await ann.subagent(), ["git add -A && git commit -m done", "git stash"])).toEqual(["git stash"]);
});

test("a person can pause the hooks, and free an agent's locks", async () => {
  const { session, axis } = hookedProject();
  const [ann, bob] = [session(), session("cursor")];
  await ann.write("a.ts", "ann's\n");
  expect(axis("pause", "5", "--json").json.status).toBe("PAUSED");
  expect(axis("status").stdout).toContain("The hooks are off until");
  expect(await bob.write("a.ts", "bob's\n")).toBeUndefined();
  expect([axis("pause", "soon").code, axis("pause", "0").code]).toEqual([2, 0]);
  expect(await bob.write("a.ts", "bob's\n")).toContain("DENIED");
  expect(axis("lock", "release", "--all", "--agent", "claude-code").stdout).toContain("Released a.ts");
  expect(await bob.write("a.ts", "bob's\n")).toBeUndefined();
});

test("a lock from one checkout does not let guarded_write overwrite what a hook protects in another", async () => {
  const { session, agent, root } = hookedProject(FILES);
  const worktree = scratchWorktree(root);
  const ann = await agent("ann");
  await ann.lock("src/theirs.ts");
  expect(await session("claude", { cwd: worktree }).write("src/theirs.ts", "bob's\n")).toBeUndefined();
  const write = (base) => ann.call("guarded_write", { filePath: join(base, "src/theirs.ts"), content: "ann's\n" });
  expect([(await write(worktree)).status, (await write(root)).status]).toEqual(["DENIED", "WRITTEN"]);
  expect(git(worktree, "diff")).toContain("+bob's");
});
