import { renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { memoryProject, typed } from "../../../testing/memory.ts";
import { git } from "../../../testing/scratch.ts";
import { standInModel, wordVector } from "../../../testing/stand-in-model.ts";

const finder = (call) => async (query, rest) =>
  (await call("retrieve", { query, ...rest })).results.map(({ path }) => path);

test("a memory goes stale when a source changes or goes, line ends aside, until it is saved again", async () => {
  const { agent, write, root, read } = memoryProject();
  const { call } = await agent("ann");
  const content = "Sessions are renewed at the gateway.";
  await call("add", { path: "knowledge/a", content, sources: ["src/auth.ts", "src/db.ts"] });
  await call("add", { path: "knowledge/b", content, confidence: 0.5 });
  const found = () => call("retrieve", { query: "renew sessions" });
  const fresh = [{ path: "knowledge/a.md", stale: false }, { path: "knowledge/b.md" }];
  const stale = (staleBecause) => [{ path: "knowledge/b.md" }, { stale: true, staleBecause }];
  write({ "src/auth.ts": "one\r\ntwo\r\n" });
  expect(await found()).toMatchObject({ results: fresh, message: "The current code outranks memory." });

  write({ "src/auth.ts": "three\n" });
  expect((await found()).results).toMatchObject(stale("src/auth.ts changed"));
  const { markdown } = await call("fetch", { path: "knowledge/a" });
  expect(markdown).toMatch(/stale: src\/auth.ts changed. The current code outranks/);
  expect((await call("update_confidence", { path: "knowledge/a", confidence: 0.7 })).message).toContain("still stale");
  await call("update", { path: "knowledge/a", mode: "replace", content: markdown });
  expect(read(".axis/knowledge/a.md")).not.toContain("stale");
  expect((await found()).results).toMatchObject(fresh);

  rmSync(join(root, "src/db.ts"));
  expect((await found()).results).toMatchObject(stale("src/db.ts is gone"));
  expect((await call("add", { path: "knowledge/a", content })).message).toContain("Not in the repo: src/db.ts");
  expect((await found()).results).toMatchObject(fresh);
});

test("fingerprints travel through git, and a memory typed without them is held to what was first seen", async () => {
  const first = memoryProject({ ".axis/knowledge/typed.md": typed("Typed.", "src/db.ts") });
  first.axis("memory", "add", "knowledge/saved", "Saved.", "--source", "src/auth.ts");
  const second = memoryProject({
    "src/auth.ts": "new\n",
    ".axis/knowledge/saved.md": first.read(".axis/knowledge/saved.md"),
  });
  expect(second.axis("memory", "--json").json.files).toMatchObject([{ stale: true }]);
  first.write({ "src/db.ts": "new\n" });
  first.axis("memory", "set", "knowledge/typed", "confidence", "1");
  expect(first.axis("memory", "--json").json.files).toMatchObject([{ stale: false }, { stale: true }]);
});

test("sources in a personal space are one repo's, and mean nothing in another", async () => {
  const here = memoryProject({ ".axis/axis.json": '{"project": "shop"}' }, { AXIS_SPACE: "mine" });
  const there = memoryProject({ "src/auth.ts": "other\n" }, here.env);
  here.axis("memory", "add", "knowledge/a", "Mind the gap.", "--source", "src/auth.ts");
  there.axis("memory", "append", "knowledge/a", "Still so.");
  for (const { axis } of [here, there]) expect(axis("memory", "--json").json.files).toMatchObject([{ stale: false }]);
  expect(there.axis("lock", "src/auth.ts", "--intent", "x").stdout).not.toContain("Mind the gap");
  expect(here.axis("lock", "src/auth.ts", "--intent", "x").stdout).toContain("Mind the gap");
});

test("variants, links, confidence and folders shape the results", async () => {
  const { agent } = memoryProject({
    ".axis/knowledge/deploy.md": "We deploy with blue and green stacks. Read [[rollback]] first.\n",
    ".axis/knowledge/ops/rollback.md": "Flip the router back.\n",
    ".axis/memory/doubt.md": "---\nconfidence: 0.3\n---\nThe cache expires hourly.\n",
    ".axis/memory/trust.md": "---\nconfidence: 0.9\n---\nThe cache expires hourly.\n",
    ".axis/state/port.md": "Error: address already in use.\n",
    ".axis/state/mail.md": "Use the address that is already in the mail.\n",
  });
  const find = finder((await agent("ann")).call);
  expect(await find("deploying")).toEqual(["knowledge/deploy.md", "knowledge/ops/rollback.md"]);
  expect(await find("cache expiry")).toEqual(["memory/trust.md", "memory/doubt.md"]);
  expect(await find("cache expiry", { top_k: 1 })).toEqual(["memory/trust.md"]);
  expect(await find("shipping")).toEqual([]);
  expect(await find("shipping", { query_variants: [{ query: "deploy", kind: "rewrite" }] })).toContain(
    "knowledge/deploy.md",
  );
  expect(await find("zzz", { query_variants: [{ query: "Already in use", kind: "exact" }] })).toEqual([
    "state/port.md",
  ]);
  expect(await find("deploy cache", { bucket: "memory" })).toHaveLength(2);
  expect(await find("deploy router", { bucket: "knowledge", folder_path: "ops" })).toEqual([
    "knowledge/ops/rollback.md",
  ]);
  expect(await find("confidence")).toEqual([]);
});

test("a running server follows edits by hand, moved folders and branches", async () => {
  const { agent, write, root } = memoryProject({ ".axis/axis.json": "{}" }, { AXIS_TOOLSETS: "memory" });
  const find = finder((await agent("ann")).call);
  expect(await find("otter")).toEqual([]);
  write({ ".axis/knowledge/zoo/a.md": "An otter.\n" });
  expect(await find("otter")).toEqual(["knowledge/zoo/a.md"]);
  write({ ".axis/knowledge/zoo/a.md": "A beaver.\n" });
  expect(await find("otter")).toEqual([]);
  renameSync(join(root, ".axis/knowledge/zoo"), join(root, ".axis/knowledge/park"));
  expect(await find("beaver")).toEqual(["knowledge/park/a.md"]);
  git(root, "add", "-A");
  git(root, "commit", "-qm", "Remember");
  git(root, "rm", "-rq", ".axis");
  expect(await find("beaver")).toEqual([]);
  git(root, "reset", "-q", "--hard");
  expect(await find("beaver")).toEqual(["knowledge/park/a.md"]);
  renameSync(join(root, ".axis/knowledge/park"), join(root, "park"));
  symlinkSync(join(root, "park"), join(root, ".axis/knowledge/park"));
  expect(await find("beaver")).toEqual([]);
});

test("a model finds by meaning, embeds each text once, and is not needed", async () => {
  const model = await standInModel({ embed: (text) => wordVector(text, { automobile: "car" }) });
  const files = { ".axis/knowledge/a.md": "The car stalls.\n", ".axis/knowledge/b.md": "Bread rises.\n" };
  const { call } = await memoryProject(files, model.embeddingEnv).agent("ann");
  const find = finder(call);
  expect(await find("automobile")).toEqual(["knowledge/a.md"]);
  await call("add", { path: "knowledge/c", content: "Car wash." });
  await call("forget", { path: "knowledge/a" });
  expect(await find("automobile")).toEqual(["knowledge/c.md"]);
  expect(model.requests.flatMap(({ body }) => body.input).filter((text) => text.includes("Bread"))).toHaveLength(1);
  model.intercept = (response) => response.writeHead(400).end("{}");
  expect(await call("retrieve", { query: "bread" })).toMatchObject({
    results: [{ path: "knowledge/b.md" }],
    message: expect.stringContaining("words alone"),
  });
});
